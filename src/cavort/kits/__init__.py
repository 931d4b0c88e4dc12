"""Kits: vocabulary and rules of motion that a machine asks for with `uses`."""

from cavort.kits import fight, platformer, rigid, screens, space, steering, topdown

_KITS = (platformer.KIT, topdown.KIT, rigid.KIT, screens.KIT, steering.KIT, space.KIT, *fight.KITS)
KITS = {kit.name: kit for kit in _KITS}
