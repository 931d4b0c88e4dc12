"""Aseprite: its own files (`binary`, drawn by `pixels`) and its JSON exports (`export`)."""
