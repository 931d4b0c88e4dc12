"""Actors that will never get on. A glance finds suspects, and trials from a snapshot decide."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from cavort.app.testing.exits import arrows_of, has_open_exit, is_one_of_several, longest_wait, timed_states
from cavort.app.testing.hands import Hands, buttons_of, controller_of, is_awake, is_mugen, is_screen, readers
from cavort.app.testing.plans import IDLE, Frame, pressing
from cavort.app.testing.playback import Playback
from cavort.app.testing.problems import Problem
from cavort.machine import terms
from cavort.machine.codegen import layout
from cavort.machine.model import State
from cavort.world.actor import SUSPENDED, Actor
from cavort.world.attention import likeliest_first

# How many ticks a suspect is given to get on, in each trial.
PATIENCE = 1200
# Enough to clear nearly all who are innocent.
BRIEFLY = 60
_TRIALS = 3
_FALLING_KITS = ("platformer", "rigid")


@dataclass(frozen=True, slots=True)
class Suspect:
    actor: Actor
    charge: str  # fallen, overdue or deaf
    state: State  # for a fall, the machine itself

    @property
    def key(self) -> str:
        return f"{self.state.place}: {self.charge}"


def suspects(playback: Playback) -> Iterator[Suspect]:
    fallen = []
    for actor in filter(is_awake, playback.world.actors):
        if _has_fallen(actor):
            fallen.append(actor)
            yield Suspect(actor, "fallen", actor.machine.model.root)
        elif timed := timed_states(actor.machine.model):
            yield from (Suspect(actor, "overdue", each) for each in actor.resting_states() if each in timed)
    for actor in _leads(playback):
        states = [each for each in actor.resting_states() if is_one_of_several(each)]
        timed = timed_states(actor.machine.model)
        if not states or actor in fallen or timed.intersection(states):
            continue
        if not has_open_exit(actor, lone=playback.game.lone):
            yield Suspect(actor, "deaf", states[0])


def convict(playback: Playback, suspect: Suspect, patience: int = PATIENCE) -> Problem | None:
    """Leaves the world as it was."""
    start = playback.mark()
    for ticks in sorted({BRIEFLY, patience}):
        stays = _stays(playback, suspect, ticks)
        playback.rewind(start)
        if not stays:
            return None
    return _problem(suspect)


def _leads(playback: Playback) -> list[Actor]:
    """Each player's own actor: the one with the most inputs. A screen is one only if no other is in play."""
    actors = readers(playback.world, playback.game)
    leads: dict[int, Actor] = {}
    for actor in actors:
        if not is_screen(actor):
            leads.setdefault(controller_of(actor), actor)
    in_play = [each for each in leads.values() if not each.ended]
    chosen = in_play or [each for each in actors if is_screen(each)][:1]
    # A fighter that the computer plays is deaf on purpose, and the ring itself judges M.U.G.E.N's.
    return [each for each in chosen if not (getattr(each, "pilot", None) or is_mugen(each))]


def _has_fallen(actor: Actor) -> bool:
    if not any(kit.name in _FALLING_KITS for kit in actor.machine.model.kits):
        return False
    return actor["y"] > _depth_of_no_return(actor) and actor["vy"] > 0 and not actor.ended


def _depth_of_no_return(actor: Actor) -> float:
    stage = actor.scene.room.stage
    return stage.level.height + actor.sim.assets.view[1] if stage else float("inf")


def _stays(playback: Playback, suspect: Suspect, ticks: int) -> bool:
    actor, start = suspect.actor, len(playback.frames)
    guards = [r.guard for state in actor.resting_states() for s in state.outward() for r in arrows_of(s)]
    if suspect.charge != "fallen" and longest_wait(guards) >= PATIENCE:
        return False
    awaited = sorted({term for term in terms.walk(guards) if isinstance(term, terms.Var)}, key=repr)
    shared = sorted({term.name for term in terms.walk(guards) if isinstance(term, terms.GameVar)})

    def progress() -> list[object]:
        return [*(getattr(actor, layout.own(v.name)) for v in awaited), *map(actor.sim.values.get, shared)]

    untouched, seen = [], []
    for _ in range(ticks):
        if (sight := _step(playback, suspect, IDLE)) is None:
            return False
        untouched.append(sight)
        seen.append(progress())
    # A count that an arrow reads is still running, so the arrow's time may yet come.
    if (
        suspect.charge == "deaf"
        and ticks == PATIENCE
        and any(each != seen[-1] for each in seen[ticks // 2 :])
    ):
        return False
    for trial in range(_TRIALS if ticks == PATIENCE else 1):
        playback.rewind(start)
        among = _fellows(playback, actor)
        hands = Hands(playback.game, playback.world, Random(trial))
        for expected in untouched:
            if _step(playback, suspect, hands.next(among)) != expected:
                return False
    playback.rewind(start)
    return not _has_a_button_out(playback, suspect)


def _fellows(playback: Playback, actor: Actor) -> list[Actor]:
    """Whose inputs are tried. A pause would not show that the actor is free, so screens' are left out."""
    actors = readers(playback.world, playback.game)
    if is_screen(actor):
        return actors
    return [each for each in actors if not is_screen(each) and controller_of(each) == controller_of(actor)]


def _has_a_button_out(playback: Playback, suspect: Suspect) -> bool:
    """Each button alone, the screens' too, as for "press start to play again"."""
    start = len(playback.frames)
    actors = [
        each for each in readers(playback.world, playback.game) if each is suspect.actor or is_screen(each)
    ]
    for button in dict.fromkeys(name for actor in actors for name in buttons_of(actor)):
        for frame in [IDLE, *[Frame(pressing([button]))] * 2, *[IDLE] * BRIEFLY]:
            if _step(playback, suspect, frame) is None:
                if suspect.actor.alive and suspect.actor.holds & SUSPENDED:
                    break
                return True
        playback.rewind(start)
    return False


def _step(playback: Playback, suspect: Suspect, frame: Frame) -> object:
    """None if the suspect has got on. Otherwise, all that a player's inputs must not have changed."""
    actor, world = suspect.actor, playback.world
    before, outcome = actor.state, playback.step(frame)
    if outcome.over or not is_awake(actor):
        return None
    if suspect.charge == "fallen":
        return _has_fallen(actor) or None
    if suspect.charge == "overdue":
        return actor.is_in(suspect.state) or None
    if actor.state != before:
        return None
    menus = [getattr(scene.widget, "cursor", None) for scene in world.sim.scenes]
    effects = [each.name for each in outcome.effects]
    # As text, since an actor that is spawned again after a rewind is another object.
    return hash(repr(([_visible(each) for each in world.actors], world.sim.values, menus, effects)))


def _visible(actor: Actor) -> object:
    variables = actor.machine.model.declared("var")
    return actor.state, actor.animation, [getattr(actor, layout.own(each.name)) for each in variables]


def _problem(suspect: Suspect) -> Problem:
    actor, state, machine = suspect.actor, suspect.state, suspect.actor.machine.name
    condition = f"not active({state.name})"
    if suspect.charge == "fallen":
        cause = f"`{machine}` has fallen out of the level, and is still falling {PATIENCE:,} ticks later"
        condition = f"y <= {_depth_of_no_return(actor):.0f}"
    elif suspect.charge == "overdue":
        cause = (
            f"`{state.name}` should end by itself, but `{machine}` is still in it {PATIENCE:,} ticks later"
        )
    else:
        cause = f"`{machine}` stays in `{state.name}`, and for {PATIENCE:,} ticks no input changes anything"
    who = (
        f"  actor {actor.id} ({machine}), in state {actor.state or '(none)'}, on tick {actor.world.tick - 1}"
    )
    text = "\n".join(filter(None, (f"{state.place}: stuck: {cause}", state.place.excerpt(), who)))
    asked = likeliest_first(each for each in actor.world.actors if machine in each.lineage)[0]
    expect = f"{machine}: {condition}" if asked is actor else ""
    name = f"{machine}-{'fallen' if suspect.charge == 'fallen' else state.name}"
    return Problem("stuck", suspect.key, text, name, expect=expect, wait=PATIENCE)
