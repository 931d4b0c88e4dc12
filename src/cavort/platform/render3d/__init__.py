"""Views in perspective: the only users of OpenGL, each with a flat view to fall back on."""
