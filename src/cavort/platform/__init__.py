"""Drawing, sound, input and the window. They reach the computer only through backend.py."""
