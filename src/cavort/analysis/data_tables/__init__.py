"""Checks of data tables: the cells that name things, and the keys that machines ask for."""
