"""The kits of a fighting game: `fight` for those who fight, `ring` for the match, `pilot` and `roster`."""

from __future__ import annotations

from typing import Any, cast

from cavort.compiler import layout
from cavort.kits.fight import actions, debug_draw, fsm_fighter, ring, round_setup, throws
from cavort.kits.fight.fighter import FIGHTER_SLOTS, PHASES, RING_SLOTS, Fighter, Ring
from cavort.kits.fight.fsm_fighter import MachineDriver
from cavort.kits.fight.input_signals import BUTTON_INPUTS
from cavort.model.declarations import Kit, Role, declare, event, one_of, sense, variable
from cavort.runtime.actor import Actor


def _start(fighter: Fighter) -> None:
    machine = fighter.machine
    if machine.driver is None:
        machine.driver = MachineDriver(machine)
    fighter.driver = machine.driver
    round_setup.join(fighter)
    throws.take_place(fighter)


def _report(fighter: Fighter, row: dict[str, Any]) -> None:
    acting = fighter.stand_in or fighter
    entered = getattr(acting, layout.entered(acting.resting_states()[0]))
    row["state"] = acting.state
    row["vars"] |= {"time": int(acting.now - entered), "anim": fighter.animation}


def _new_round(actor: Actor) -> None:
    """At the end of the tick, both players start afresh in their places. They keep only their power."""
    cast("Ring", actor).renewing = True


def _refill(actor: Actor) -> None:
    """For training: each player who is not hurt gets full life, and both get full power."""
    for player in cast("Ring", actor).members[:2]:
        player.v_power = player.v_max_power
        if player.v_mode != "hurt":
            player.v_life = player.v_max_life


FIGHT = Kit(
    "fight",
    "A [fighter](fighting.md), or a helper, a projectile or a throw of one.",
    variables=(
        variable("x", 0.0, "From the middle of the stage."),
        variable("y", 0.0, "0 on the floor, and negative above it."),
        variable("z", 0.0, "The order of drawing. A player who lands a hit comes to the front."),
        variable("vx", 0.0, "Pixels a tick, forward."),
        variable("vy", 0.0, "Pixels a tick, down."),
        variable("facing", 1.0, "1 or -1. With `ctrl`, on the ground, it turns to the opponent by itself."),
        variable("ctrl", True, "Whether the player has control: to act, to turn and to guard."),
        one_of("stance", ("stand", "crouch", "air", "down"), "Decides what hits it, and what it can guard."),
        variable("life", 1000.0, "A player starts each round with `max_life`."),
        variable("power", 0.0, "Grows with hits given and taken, and is kept between rounds."),
        variable("strength", 1.0, "Multiplies the damage that it gives."),
        variable("defence", 1.0, "Divides the damage that it takes."),
        variable("gravity", 0.45, "Added to `vy` above the floor, except for a projectile."),
        variable("friction", 0.85, "Multiplies `vx` on the floor. Below 1, a slide stops."),
        variable("solid", True, "Whether its `push` box pushes. False at first for all but players."),
        variable(
            "owner", None, "Give it to `spawn`: the new actor fights on that one's side, facing its way."
        ),
        variable("controller", 1.0, "Whose keys it reads: at first, its `side`'s."),
        variable("max_life", 1000.0, "The most `life`.", "const"),
        variable("max_power", 3000.0, "The most `power`.", "const"),
        variable("juggle_points", 15.0, "What it may spend on hitting one victim in one fall.", "const"),
        variable(
            "projectile", False, "A projectile flies straight, is never hit, and meets others.", "const"
        ),
        variable("brain", "cpu", "The pilot that plays it best, for a ring to name.", "const"),
        variable("casts_shadow", False, "Whether it draws a shadow of its own.", "const"),
        variable("title", "", "Its name, for a screen to show.", "const"),
        *(sense(way, False, f"The stick is held {way}.") for way in ("up", "down", "forward", "backward")),
        sense("floor", True, "It is on the floor."),
        sense("side", 0.0, "1 or 2."),
        sense("costume", 1.0, "2 for the second of two players that are the same fighter."),
        sense("skill", 0.0, "The ring's `skill` while a pilot plays it, or else 0."),
        sense("opponent", None, "The other side's player."),
        sense("distance", 0.0, "From its `x` to the opponent's."),
        sense("threatened", False, "An attack faces it from nearby."),
        one_of(
            "mode", ("idle", "attack", "hurt"), "Attack while a hit is armed; hurt until `ctrl`.", "sense"
        ),
        one_of("contact", ("none", "hit", "block"), "How this state's attack has fared.", "sense"),
        sense("stun", 0.0, "Ticks of stun left. At 0, `ctrl` returns, unless it is `falling`."),
        sense("falling", False, "It has been knocked down, and has not had `ctrl` since."),
        sense("combo", 0.0, "Hits that it has taken since it last had `ctrl`."),
        sense("combo_damage", 0.0, "The life that those took."),
    ),
    events=(
        event("hurt", "It has been hit, or a throw has let go.", aim="head", weight="light", counter=False),
        event("blocked", "It has guarded a hit."),
        event("thrown", "A throw has caught it. It stands still until `hurt` comes."),
        event(
            "connected",
            "Its attack has met someone, at that spot.",
            at_x=0.0,
            at_y=0.0,
            weight="light",
            guarded=False,
            counter=False,
        ),
        event("spent", "Its attack has landed for the last time, or another projectile has cancelled it."),
        event("intro", "The ring's phase is now `intro`."),
        event("victory", "The phase is now `result`, and its side is the `winner`."),
        event("defeat", "The phase is now `result`, and it is not."),
    ),
    functions=actions.FUNCTIONS,
    buttons=tuple(
        variable(name, False, "", "input") for name in ("left", "right", "up", "down", *BUTTON_INPUTS)
    ),
    slots=FIGHTER_SLOTS | fsm_fighter.SLOTS,
    start=_start,
    # The ring moves it. This only keeps other kits from doing so too.
    move=lambda sim, fighters: None,
    report=_report,
    sketch=debug_draw.sketch,
    package=__name__,
)

RING = Kit(
    "ring",
    "A match: it makes two players, runs their fight and steers the view. Its states are the rounds.",
    variables=(
        variable("fighter1", "", "The machine of the player on the left."),
        variable("fighter2", "", "That of the player on the right."),
        variable("pilot1", "", 'The machine that plays for player 1, or "" for a person.'),
        variable("pilot2", "", "The same for player 2."),
        variable("skill", 4.0, "For pilots, from 1 to 8."),
        variable("solo", False, "Whether player 1 may use player 2's keys as well."),
        variable("stage", "", "A machine that is started first, to draw the place."),
        variable("width", 768.0, "Of the stage."),
        variable("floor_line", 196.0, "How far below the top of the view the floor is."),
        one_of(
            "phase", PHASES, "Keys count only in `fight`. In `over` and `result`, life and power are fixed."
        ),
        variable("round", 1.0, "For the screen and for M.U.G.E.N characters, as are the next two."),
        variable("winner", 0.0, "The side that has won the round, or 0."),
        variable("decided", False, "Whether the match is over."),
        sense("p1", None, "Player 1. Its id is 1."),
        sense("p2", None, "Player 2. Its id is 2."),
        sense("busy", False, "A player is not ready for the next phase: it still moves, falls or bows."),
        sense("stopped", False, "The round's clock should stand still, as in a super pause."),
        sense("dark", False, "A super pause is on, and the stage should be dark."),
        sense("bare", False, "A M.U.G.E.N character asks for the bars to be hidden."),
    ),
    functions=(declare(_new_round, Role.ACTION), declare(_refill, Role.ACTION), *debug_draw.FUNCTIONS),
    reserved_ids=2,
    slots=RING_SLOTS,
    start=round_setup.open_ring,
    sense=ring.sense,
    move=ring.move,
    settle=ring.settle,
    package=__name__,
)
