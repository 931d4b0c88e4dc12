"""Window, drawing and devices: the only home of pygame."""

import os

# Standard output belongs to traces and to what machines print.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
