"""Checks, tables and diagrams. They read the model, so every front end has them."""
