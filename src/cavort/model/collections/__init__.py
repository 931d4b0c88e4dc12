"""What lists, sets, dicts and strings do while a machine runs, and what that costs."""
