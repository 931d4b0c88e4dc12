"""Transition tables, derived from a model: `derive` makes them, and each format has a module."""
