"""The `screens` kit: machines whose states are the screens of a game."""

from __future__ import annotations

from cavort.kits.screens import actions
from cavort.model.declarations import Kit

KIT = Kit(
    "screens",
    "What a state starts, a level or actors, stands still while it is suspended and goes when it exits.",
    actor=actions.Screen,
    actions=actions.ACTIONS,
    triggers=actions.TRIGGERS,
    sense=actions.sense,
    settle=actions.settle,
    owns_scenes=True,
    package=__name__,
)
