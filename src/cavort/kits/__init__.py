"""Kits: vocabulary and rules of motion that a machine asks for with `uses`."""
