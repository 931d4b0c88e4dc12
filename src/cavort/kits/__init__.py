"""Kits: vocabulary and rules of motion that a machine asks for with `uses`."""

from cavort.kits import platformer, screens

KITS = {kit.name: kit for kit in (platformer.KIT, screens.KIT)}
