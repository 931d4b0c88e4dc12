"""Collections and loops, from Python's trees to terms."""
