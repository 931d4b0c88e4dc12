"""Hitboxes and hurtboxes. The moving kits include `STRIKES`, and the `hitboxes` kit adds its settings."""

from __future__ import annotations

from cavort.kits.hitboxes import actions, knockback, resolution
from cavort.kits.hitboxes.body import HIT_LANDED, STRUCK, Combatant, Striker
from cavort.kits.hitboxes.debug_draw import debug_shapes
from cavort.model.declarations import Kit

# It has no variables, since the kits that include it were released without it.
STRIKES = Kit(
    "strikes",
    actor=Striker,
    events=(STRUCK, HIT_LANDED),
    actions=(knockback.knock_back,),
    end_tick=resolution.resolve_hits,
    debug_draw=debug_shapes,
    package=__name__,
)

KIT = Kit(
    "hitboxes",
    "Teams, damage, hitstop and invulnerability, beside any kit that moves the actor, or alone. "
    "[Hitboxes](hitboxes.md) shows these words at work.",
    actor=Combatant,
    includes=(STRIKES,),
    actions=(actions.strike, actions.make_invulnerable),
    triggers=(actions.invulnerable, actions.blinking),
    package=__name__,
)
