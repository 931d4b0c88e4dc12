"""The actions, sounds, commands and variables that controllers name."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache, partial

from cavort.base.diagnostics import Diagnostic, did_you_mean, warning
from cavort.model import terms
from cavort.model.terms import Call, Const, Expr
from cavort.mugen.character import Character
from cavort.mugen.checks.flow import is_switched_off
from cavort.mugen.language.statedefs import Controller
from cavort.mugen.language.terms import VARIABLES, Redirected, Store

_SPARKS, _HIT_SOUNDS = ("sparkno", "guard.sparkno"), ("hitsound", "guardsound")
_ACTIONS = {
    **dict.fromkeys(("Statedef", "ChangeState", "SelfState", "Explod", "SuperPause"), ("anim",)),
    **dict.fromkeys(("ChangeAnim", "ChangeAnim2", "GameMakeAnim"), ("value",)),
    **dict.fromkeys(("HitDef", "ReversalDef"), _SPARKS),
    "Projectile": (*_SPARKS, "projanim", "projhitanim", "projremanim", "projcancelanim"),
}
_SOUNDS = {
    "PlaySnd": ("value",),
    "SuperPause": ("sound",),
    **dict.fromkeys(("HitDef", "ReversalDef", "Projectile"), _HIT_SOUNDS),
}
# Without an `S` or an `F`, only these mean the character's own.
_OWN_BY_DEFAULT = ("Explod", "PlaySnd")
# Looking for a near name is slow, and after so many no one is reading.
_MAX_HINTS = 50


def check_references(character: Character, lent: Collection[int]) -> Iterator[Diagnostic]:
    commands = {each.name for each in character.commands}
    hint = cache(partial(did_you_mean, known=commands))
    for number, statedef in character.statedefs.items():
        for controller in (statedef.entry, *statedef.controllers):
            triggers = [*controller.always, *(each for group in controller.groups for each in group)]
            parts = list(
                terms.walk([*triggers, *(v for each in controller.arguments.values() for v in each)])
            )
            yield from _variables(controller, parts)
            for name in _commands(parts):
                if name.value not in commands:
                    near = hint(str(name.value)) if hint.cache_info().currsize < _MAX_HINTS else ""
                    message = f"there is no command `{name.value}`, so it is never given{near}"
                    yield warning(name.span, "unknown-name", message)
            if controller is not statedef.entry and _never_runs(controller):
                continue
            asks = any(isinstance(each, Call) and each.function.name.endswith("animexist") for each in parts)
            if not asks and (number not in lent or controller.kind.name == "ChangeAnim2"):
                yield from _actions(character, controller)
            yield from _sounds(character, controller)
    data = character.text(character.definition.constants).section("data")
    for key, (prefix, spark) in zip(_SPARKS, character.sparks, strict=True):
        if prefix and spark >= 0 and spark not in character.actions:
            yield warning(data.span_of(key), "missing", f"there is no action {spark}")


def _never_runs(controller: Controller) -> bool:
    return is_switched_off(controller.always) or all(map(is_switched_off, controller.groups))


def _own(controller: Controller, key: str) -> tuple[Expr, ...]:
    """The parameter's numbers, unless they are those of M.U.G.E.N's common sparks and sounds."""
    values = controller.arguments.get(key, ())
    if not (values and controller.kind.parameters[key][0] == "r"):
        return values
    prefix = values[0]
    assert isinstance(prefix, Const)
    is_own = prefix.value == "s" or (not prefix.value and controller.kind.name in _OWN_BY_DEFAULT)
    return values[1:] if is_own else ()


def _written(term: Expr) -> list[int]:
    return [int(each.number) for each in terms.constants(term) if each.number >= 0]


def _actions(character: Character, controller: Controller) -> Iterator[Diagnostic]:
    for key in _ACTIONS.get(controller.kind.name, ()):
        for value in _own(controller, key):
            for number in _written(value):
                if number not in character.actions:
                    yield warning(value.span, "missing", f"there is no action {number}")


def _sounds(character: Character, controller: Controller) -> Iterator[Diagnostic]:
    if (sounds := character.sounds) is None:
        return
    for key in _SOUNDS.get(controller.kind.name, ()):
        if not (values := _own(controller, key)):
            continue
        groups, numbers = _written(values[0]), _written(values[1]) if values[1:] else [0]
        # Two choices may go together, so that not every pair is played.
        if any(isinstance(each, Const) for each in values) or not values[1:]:
            for group, number in ((a, b) for a in groups for b in numbers if (a, b) not in sounds):
                yield warning(values[0].span, "missing", f"there is no sound {group},{number}")


def _commands(parts: list[terms.Term]) -> Iterator[Const]:
    """Not those that are asked of another player, who has commands of its own."""
    others = {
        id(each.trigger)
        for each in parts
        if isinstance(each, Redirected)
        and terms.built_in_name(each.player) not in ("root", "parent", "helper")
    }
    for each in parts:
        if isinstance(each, Call) and each.function.name == "command" and id(each) not in others:
            yield from terms.constants(each.arguments[0])


def _variables(controller: Controller, parts: list[terms.Term]) -> Iterator[Diagnostic]:
    used = [(each.kind, each.index) for each in parts if isinstance(each, Store)]
    used += [
        (p.function.name, p.arguments[0])
        for p in parts
        if isinstance(p, Call) and p.function.name in VARIABLES
    ]
    if controller.kind.name == "VarRandom":
        used.append(("var", controller.arguments["v"][0]))
    for kind, index in used:
        if isinstance(index, Const) and not 0 <= int(index.number) < len(VARIABLES[kind]):
            message = (
                f"there is no `{kind}({int(index.number)})`; they run from 0 to {len(VARIABLES[kind]) - 1}"
            )
            yield warning(index.span, "range", message)
