"""Softlocks: actors that will never get on. A quick check finds candidates, and trials decide."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from cavort.compiler import layout
from cavort.devtools.testing.failures import Failure
from cavort.devtools.testing.input_sequence import IDLE, InputFrame, pressing
from cavort.devtools.testing.kit_hooks import MonkeyHooks, ask
from cavort.devtools.testing.playback import Playback
from cavort.devtools.testing.random_input import (
    RandomInput,
    buttons_of,
    controller_of,
    is_awake,
    is_operation,
    is_screen,
    readers,
)
from cavort.model import terms
from cavort.model.statechart import Kind, Model, Move, Rule, State
from cavort.runtime.actor import SUSPENDED, Actor
from cavort.runtime.default_actor import likeliest_first

_OPERATIONS = (terms.Const, terms.Compare, terms.Logic, terms.Not, terms.Arithmetic, terms.Negative)
_PLAIN = (*_OPERATIONS, terms.Age)
_OUTSIDE = (*_OPERATIONS, terms.Button, terms.Buffered, terms.Axis, terms.Local, terms.IsA)
_GATHERING = (terms.Collection, terms.Comprehension, terms.Clause)


def is_one_of_several(state: State) -> bool:
    inner = (each for each in state.outward() if each.parent and each.kind is not Kind.LAYER)
    return state.kind is Kind.STATE and any(each.parent and len(each.parent.children) > 1 for each in inner)


def arrows_of(state: State) -> list[Rule]:
    return [rule for rule in state.rules if rule.move not in (Move.STAY, Move.REACT)]


@lru_cache(maxsize=256)
def timed_states(model: Model) -> frozenset[State]:
    """Those whose own arrows wait only for their age or their animation, and lead elsewhere."""

    def is_timed(rule: Rule) -> bool:
        parts = terms.walk([rule.guard])
        is_plain = all(isinstance(t, _PLAIN) or terms.built_in_name(t) == "finished" for t in parts)
        loops = rule.target and (rule.target.contains(rule.owner) or rule.move is Move.PUSH)
        return is_plain and not (rule.event or loops)

    plain = (each for each in model.states if each.kind is Kind.STATE and arrows_of(each))
    return frozenset(each for each in plain if all(map(is_timed, arrows_of(each))))


def longest_wait(guards: Sequence[terms.Expr]) -> float:
    tests = (each for each in terms.walk(guards) if isinstance(each, terms.Compare))
    timed = [each for each in tests if any(isinstance(part, terms.Age) for part in terms.walk([each]))]
    values = [each.value for each in terms.walk(timed) if isinstance(each, terms.Const)]
    return max((each for each in values if isinstance(each, float)), default=0.0)


def has_open_exit(actor: Actor, *, lone: bool) -> bool:
    """Whether an arrow asks only for what comes from outside, however unlikely chance is to give it."""
    senses = {each.name for each in actor.machine.model.declared("sense")} if lone else set()

    def is_open(rule: Rule) -> bool:
        if rule.target is None or (rule.event and not lone) or actor.is_in(rule.target):
            return False
        parts = list(terms.walk([rule.guard]))
        outside = [t for t in parts if isinstance(t, terms.Button | terms.Buffered | terms.Axis)]
        felt = [t for t in parts if isinstance(t, terms.Var) and t.name in senses]
        return bool(rule.event or outside or felt) and all(
            isinstance(t, (*_OUTSIDE, *_GATHERING)) or is_operation(t) or t in felt for t in parts
        )

    states = (each for leaf in actor.resting_states() for each in leaf.outward())
    return any(is_open(rule) for state in states for rule in arrows_of(state))


# How many ticks a candidate is given to get on, in each trial.
FULL_TRIAL = 1200
# Enough to clear nearly all that are not stuck.
SHORT_TRIAL = 60
_TRIALS = 3


@dataclass(frozen=True, slots=True)
class Candidate:
    actor: Actor
    kind: str  # fallen, overdue or unresponsive
    state: State  # for a fall, the machine itself

    @property
    def key(self) -> str:
        return f"{self.state.span}: {self.kind}"


def candidates(playback: Playback) -> Iterator[Candidate]:
    fallen = []
    for actor in filter(is_awake, playback.world.actors):
        if _has_fallen(actor):
            fallen.append(actor)
            yield Candidate(actor, "fallen", actor.machine.model.root)
        elif timed := timed_states(actor.machine.model):
            yield from (Candidate(actor, "overdue", each) for each in actor.resting_states() if each in timed)
    for actor in _main_actors(playback):
        states = [each for each in actor.resting_states() if is_one_of_several(each)]
        timed = timed_states(actor.machine.model)
        if not states or actor in fallen or timed.intersection(states):
            continue
        if not has_open_exit(actor, lone=playback.game.lone):
            yield Candidate(actor, "unresponsive", states[0])


def confirm(playback: Playback, candidate: Candidate, trial_ticks: int = FULL_TRIAL) -> Failure | None:
    """Leaves the world as it was."""
    start = playback.mark()
    for ticks in sorted({SHORT_TRIAL, trial_ticks}):
        stays = _stays(playback, candidate, ticks)
        playback.rewind(start)
        if not stays:
            return None
    return _failure(candidate)


def _main_actors(playback: Playback) -> list[Actor]:
    """Each player's own actor: the one with the most inputs. A screen is one only if no other is in play."""
    actors = readers(playback.world, playback.game)
    main: dict[int, Actor] = {}
    for actor in actors:
        if not is_screen(actor):
            main.setdefault(controller_of(actor), actor)
    in_play = [each for each in main.values() if not each.ended]
    chosen = in_play or [each for each in actors if is_screen(each)][:1]
    return [a for a in chosen if not any(ask(a.machine.model.kits, MonkeyHooks.may_be_unresponsive, a))]


def _has_fallen(actor: Actor) -> bool:
    is_falling = any(ask(actor.machine.model.kits, MonkeyHooks.is_falling, actor))
    return is_falling and actor["y"] > _depth_of_no_return(actor) and not actor.ended


def _depth_of_no_return(actor: Actor) -> float:
    game_level = actor.scene.room.game_level
    return game_level.level.height + actor.sim.assets.view[1] if game_level else float("inf")


def _stays(playback: Playback, candidate: Candidate, ticks: int) -> bool:
    actor, start = candidate.actor, len(playback.frames)
    guards = [r.guard for state in actor.resting_states() for s in state.outward() for r in arrows_of(s)]
    if candidate.kind != "fallen" and longest_wait(guards) >= FULL_TRIAL:
        return False
    awaited = sorted({term for term in terms.walk(guards) if isinstance(term, terms.Var)}, key=repr)
    shared = sorted({term.name for term in terms.walk(guards) if isinstance(term, terms.GameVar)})

    def progress() -> list[object]:
        return [*(getattr(actor, layout.own(v.name)) for v in awaited), *map(actor.sim.values.get, shared)]

    untouched, seen = [], []
    for _ in range(ticks):
        if (visible := _step(playback, candidate, IDLE)) is None:
            return False
        untouched.append(visible)
        seen.append(progress())
    # A count that an arrow reads is still running, so the arrow's time may yet come.
    if (
        candidate.kind == "unresponsive"
        and ticks == FULL_TRIAL
        and any(each != seen[-1] for each in seen[ticks // 2 :])
    ):
        return False
    for trial in range(_TRIALS if ticks == FULL_TRIAL else 1):
        playback.rewind(start)
        among = _input_sources(playback, actor)
        random_input = RandomInput(playback.game, playback.world, Random(trial))
        for expected in untouched:
            if _step(playback, candidate, random_input.next(among)) != expected:
                return False
    playback.rewind(start)
    return not _has_a_button_out(playback, candidate)


def _input_sources(playback: Playback, actor: Actor) -> list[Actor]:
    """Whose inputs are tried. A pause would not show that the actor is free, so screens' are left out."""
    actors = readers(playback.world, playback.game)
    if is_screen(actor):
        return actors
    return [each for each in actors if not is_screen(each) and controller_of(each) == controller_of(actor)]


def _has_a_button_out(playback: Playback, candidate: Candidate) -> bool:
    """Each button alone, the screens' too, as for "press start to play again"."""
    start = len(playback.frames)
    actors = [
        each for each in readers(playback.world, playback.game) if each is candidate.actor or is_screen(each)
    ]
    for button in dict.fromkeys(name for actor in actors for name in buttons_of(actor)):
        for frame in [IDLE, *[InputFrame(pressing([button]))] * 2, *[IDLE] * SHORT_TRIAL]:
            if _step(playback, candidate, frame) is None:
                if candidate.actor.alive and candidate.actor.inactive & SUSPENDED:
                    break
                return True
        playback.rewind(start)
    return False


def _step(playback: Playback, candidate: Candidate, frame: InputFrame) -> object:
    """None if the candidate has got on. Otherwise, all that a player's inputs must not have changed."""
    actor, world = candidate.actor, playback.world
    before, result = actor.state, playback.step(frame)
    if result.over or not is_awake(actor):
        return None
    if candidate.kind == "fallen":
        return _has_fallen(actor) or None
    if candidate.kind == "overdue":
        return actor.is_in(candidate.state) or None
    if actor.state != before:
        return None
    scenes = [ask(world.sim.actor_table.kits, MonkeyHooks.visible_state, each) for each in world.sim.scenes]
    effects = [each.name for each in result.effects]
    shared = world.sim.values, world.sim.saves.slots
    # As text, since an actor that is spawned again after a rewind is another object.
    return hash(repr(([_visible(each) for each in world.actors], shared, scenes, effects)))


def _visible(actor: Actor) -> object:
    variables = actor.machine.model.declared("var")
    return actor.state, actor.animation, [getattr(actor, layout.own(each.name)) for each in variables]


def _failure(candidate: Candidate) -> Failure:
    actor, state, machine = candidate.actor, candidate.state, candidate.actor.machine.name
    condition = f"not active({state.name})"
    if candidate.kind == "fallen":
        cause = f"`{machine}` has fallen out of the level, and is still falling {FULL_TRIAL:,} ticks later"
        condition = f"y <= {_depth_of_no_return(actor):.0f}"
    elif candidate.kind == "overdue":
        cause = (
            f"`{state.name}` should end by itself, but `{machine}` is still in it {FULL_TRIAL:,} ticks later"
        )
    else:
        cause = f"`{machine}` stays in `{state.name}`, and for {FULL_TRIAL:,} ticks no input changes anything"
    who = (
        f"  actor {actor.id} ({machine}), in state {actor.state or '(none)'}, on tick {actor.world.tick - 1}"
    )
    text = "\n".join(filter(None, (f"{state.span}: stuck: {cause}", state.span.excerpt(), who)))
    asked = likeliest_first(each for each in actor.world.actors if machine in each.lineage)[0]
    expect = f"{machine}: {condition}" if asked is actor else ""
    name = f"{machine}-{'fallen' if candidate.kind == 'fallen' else state.name}"
    return Failure("stuck", candidate.key, text, name, expect=expect, wait=FULL_TRIAL)
