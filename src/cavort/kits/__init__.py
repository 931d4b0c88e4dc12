"""Kits: vocabulary and rules of motion that a machine asks for with `uses`."""

from cavort.kits import fight, platformer, rigid, screens

KITS = {kit.name: kit for kit in (platformer.KIT, rigid.KIT, screens.KIT, *fight.KITS)}
