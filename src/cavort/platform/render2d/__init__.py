"""The painter, and all that it draws in two dimensions."""
