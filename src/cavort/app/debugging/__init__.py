"""The debugger: what it knows and does. `media/overlay` draws it."""
