"""Readers of the files that editors save: files in, our types out."""
