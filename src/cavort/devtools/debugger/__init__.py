"""The debugger: what it knows and does. `ui` draws it."""
