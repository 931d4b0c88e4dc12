"""A character whose hit has met someone: sparks, sounds, facing, and the states of a throw."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, cast

from cavort.kits.fight import landing, motion, stand_ins
from cavort.kits.fight.members import PROJECTILE, Contact, Fighter
from cavort.mugen.runtime import explods, projectiles, sounding
from cavort.mugen.runtime.changing import go_to
from cavort.mugen.runtime.looks import PaletteEffect
from cavort.mugen.runtime.player import Pair, Player
from cavort.mugen.runtime.strangers import is_character
from cavort.world.viewing import shake

if TYPE_CHECKING:
    from cavort.mugen.character import Character

Reference = tuple[bool, int, int]  # whether it is one of M.U.G.E.N's own, and its numbers


class Extra(NamedTuple):
    """What a HitDef has beside the kit's `Hit`."""

    kin: Character  # whose states are meant
    sparks: tuple[Reference, Reference]  # on a hit and on a block
    sounds: tuple[Reference, Reference]
    spark_at: Pair
    depths: tuple[int, int]  # of attacker and victim
    own_state: int
    victim_state: int
    lends_states: bool
    own_facing: tuple[int, int]  # -1 turns; then 1 or -1 for as, or against, the victim
    victim_facing: int
    nearest: tuple[float, ...]
    farthest: tuple[float, ...]
    tint: PaletteEffect | None
    quake: tuple[float, ...]


def connect(p: Player, contact: Contact, guarded: bool) -> None:
    victim, hit = contact.victim, contact.hit
    extra: Extra = hit.extra
    felt = bool(hit.reverses) or hit.aims[victim.v_stance == "air"] != "none"
    _show(p, victim, extra, guarded)
    if p.role is PROJECTILE:
        projectiles.connect(p, guarded)
    else:
        p.v_z, p.spared_juggle = float(extra.depths[0]), 0.0
        if felt:
            p.contact_time = 1
            p.hitcount += 0 if guarded else hit.counts_as
        p.uniqhitcount += not guarded
        if hit.once:
            p.targets = tuple(each for each in p.targets if each is victim)
    if hit.reverses:
        _reverse(p, victim, contact)
    elif felt:
        _snap(p, victim, extra, guarded)
    if victim.role is not PROJECTILE:
        victim.v_z = float(extra.depths[1])
    if not guarded:
        _take_hold(p, victim, extra)


def _show(p: Player, victim: Fighter, extra: Extra, guarded: bool) -> None:
    across, down = extra.spark_at
    if p.role is PROJECTILE:
        x = p.v_x + across * p.v_facing
    else:
        back, _, front, _ = victim.body or (0.0, 0.0, 0.0, 0.0)
        x = (
            victim.v_x
            + victim.v_facing * (front if victim.v_facing != p.v_facing else back)
            - across * p.v_facing
        )
    common, number, _ = extra.sparks[guarded]
    explods.spark(p, number, x, p.v_y + down, common=common)
    common, group, number = extra.sounds[guarded]
    sounding.play(p, p.kin, (group, number), common=common)


def _reverse(p: Player, victim: Fighter, contact: Contact) -> None:
    landing.add_power(p, contact.hit.gain[0])
    victim.hit, victim.pause = None, contact.hit.pause[1]
    victim.impact = victim.impact._replace(hit=contact.hit, attacker=p.id, fall=contact.hit.fall)
    victim.juggled = ((p.id, p.v_juggle_points),)
    if is_character(victim):
        victim.v_contact, cast("Player", victim).contact_time = "reversed", 1


def _snap(p: Player, victim: Fighter, extra: Extra, guarded: bool) -> None:
    if not (extra.nearest or extra.farthest):
        return
    moves = []
    for axis, now in enumerate(((victim.v_x - p.v_x) * p.v_facing, victim.v_y - p.v_y)):
        wanted = min((max((now, *extra.nearest[axis : axis + 1])), *extra.farthest[axis : axis + 1]))
        moves.append(wanted - now)
    nudge = moves[0] * p.v_facing, 0.0 if guarded and victim.v_stance != "air" else moves[1]
    if is_character(victim):
        cast("Player", victim).nudge = nudge
    else:
        victim.v_x, victim.v_y = victim.v_x + nudge[0], min(victim.v_y + nudge[1], 0.0)


def _take_hold(p: Player, victim: Fighter, extra: Extra) -> None:
    turns, like_victim = extra.own_facing
    facing = (
        victim.v_facing * (1 if like_victim > 0 else -1)
        if like_victim
        else p.v_facing * (-1 if turns < 0 else 1)
    )
    if p.role is not PROJECTILE:
        p.turn_to = facing
        if extra.own_state >= 0:
            p.v_ctrl = False
            go_to(p, extra.own_state, extra.kin)
    if extra.quake[0] > 0:
        shake(p, abs(extra.quake[2]), extra.quake[0])
    turn = facing * (-1 if extra.victim_facing > 0 else 1) if extra.victim_facing else 0.0
    if not is_character(victim):
        motion.face(victim, turn or victim.v_facing)
        if extra.victim_state >= 0 and extra.lends_states:
            put_in_state(p, victim, extra.victim_state, extra.kin)
        return
    other = cast("Player", victim)
    other.turn_to = turn
    if extra.tint:
        other.palette_of.tint = extra.tint._replace(start=p.ring.clock)
    if extra.victim_state >= 0 and not other.overrides:
        put_in_state(p, other, extra.victim_state, extra.kin if extra.lends_states else other.kin)


def put_in_state(attacker: Player, victim: Fighter, number: int, kin: Character) -> None:
    """A machine cannot run a character's states, so one of the attacker's kind stands in for it."""
    acting = victim.stand_in or victim
    if not is_character(acting):
        shaking = victim.pause
        acting = stand_ins.seize(attacker.root, victim, attacker.machine)
        acting.v_opponent, acting.v_side, acting.v_mode = attacker.root, victim.v_side, "hurt"
        acting.v_falling, acting.v_stun, cast("Player", acting).shake = (
            victim.v_falling,
            victim.v_stun,
            shaking,
        )
    acting.v_ctrl = False
    go_to(cast("Player", acting), number, kin)
