"""Why a machine did what it did."""
