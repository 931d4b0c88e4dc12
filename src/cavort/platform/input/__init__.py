"""Keyboard, mouse and gamepads."""
