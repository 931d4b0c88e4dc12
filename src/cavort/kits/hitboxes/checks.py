"""For `cavort check`: hitboxes that nothing can feel, and rules for hits that nothing can cause."""

from __future__ import annotations

from collections.abc import Iterator

from cavort.analysis.checks import only_extended
from cavort.analysis.project_info import ProjectInfo
from cavort.base.diagnostics import Diagnostic, warning
from cavort.devtools.check.warnings import project_info_of
from cavort.features import builtin_kits
from cavort.kits.hitboxes import KIT, STRIKES, rules
from cavort.model import terms
from cavort.model.statechart import Model
from cavort.project.loading import Game
from cavort.runtime.library import Machine

_CODE = "hitbox"


def game_warnings(game: Game) -> list[Diagnostic]:
    if game.lone:  # the others that it will meet are not known
        return []
    info = project_info_of(game)
    abstract = only_extended(game.library.program, info.started)
    machines = [each for each in game.library.machines.values() if each.name not in abstract]
    found = (*_hidden(machines), *_unfelt(machines, info), *_uncaused(game, machines, info))
    return list({each.span: each for each in reversed(found) if not each.allowed}.values())


def _hidden(machines: list[Machine]) -> Iterator[Diagnostic]:
    for machine in (each for each in machines if KIT in each.model.kits):
        for name in ("struck", "hit_landed"):
            if (span := machine.model.events[name].span) and not (name == "struck" and rules.feels(machine)):
                message = f"this hides the `hitboxes` kit's `{name}`, so no hit will cause it; remove it"
                yield warning(span, _CODE, message)


def _unfelt(machines: list[Machine], info: ProjectInfo) -> Iterator[Diagnostic]:
    victims = [each for each in machines if rules.feels(each)]
    built_in = builtin_kits()
    for machine in machines:
        model = machine.model
        # `fight` reads the boxes itself, and so may a game's own kit.
        has_own_kit = any(kit not in (STRIKES, built_in.get(kit.name)) for kit in model.kits)
        if "fight" in machine.kits or has_own_kit or not info.knows_sheets_of(model):
            continue
        if not (shown := _shown_with_hitboxes(model, info)):
            continue
        if STRIKES not in model.kits:
            if not victims or model.owns_scenes:
                continue
            cause = f"`{model.name}` has no kit that gives hitboxes; add `uses hitboxes`"
        elif any(_crosses(machine, each) for each in victims):
            continue
        elif victims:
            cause = "only `topdown` machines have `on struck`; add `hitboxes` to this machine's `uses`"
        elif own := next((each for each in machines if _has_own_struck(each.model)), None):
            cause = (
                f"`{own.name}` declares its own `event struck`, which hides the kit's; remove or rename it"
            )
        else:
            cause = "no machine has an `on struck`; add one to those that it should hurt"
        yield warning(model.span, _CODE, f"nothing can feel the `hit` boxes of `{shown}`, since {cause}")


def _has_own_struck(model: Model) -> bool:
    return STRIKES in model.kits and model.events["struck"].span is not None


def _crosses(attacker: Machine, victim: Machine) -> bool:
    is_crossing = "topdown" in victim.kits and "topdown" not in attacker.kits
    return not is_crossing or rules.hits_cross_kits(victim.library)


def _shown_with_hitboxes(model: Model, info: ProjectInfo) -> str:
    """An animation that has some and that the machine may show, after its sheet's name."""
    calls = (term for term in model.terms if isinstance(term, terms.Call))
    played = [each.arguments[0] for each in calls if terms.built_in_name(each) == "play"]
    named = {each.value for each in played if isinstance(each, terms.Const)}
    is_open = not all(isinstance(each, terms.Const) for each in played)
    for sheet in info.sheet_names(model) or ():
        for place, (name, boxes) in enumerate(info.boxes[sheet].items()):
            if "hit" in boxes and (is_open or name in named or not place):
                return f"{sheet}/{name}"
    return ""


def _uncaused(game: Game, machines: list[Machine], info: ProjectInfo) -> Iterator[Diagnostic]:
    everything = [term for each in machines for term in each.model.terms]
    sent = {*info.mentioned, *(term.event for term in everything if isinstance(term, terms.Send))}
    levels = game.library.assets.game_levels.values()
    given = {
        *info.mentioned,
        *(name for each in levels for point in each.spawn_points for name in point.values),
    }
    given.update(name for term in everything if isinstance(term, terms.Spawn) for name in term.names)
    attackers = [each for each in machines if _may_hit(each.model, info, "contact_damage" in given)]
    for machine in machines:
        for rule in (each for each in machine.model.rules if each.event and each.event.name not in sent):
            assert rule.event
            if rule.event.name == "struck" and rules.hears(machine, "struck") and not attackers:
                cause = "no actor has a `hit` box or `contact_damage`"
            elif rule.event.name == "hit_landed" and rules.hears(machine, "hit_landed"):
                # A base's rule serves if any machine that inherits it can hit.
                if any(rule.span == other.span for each in attackers for other in each.model.rules):
                    continue
                cause = f"`{machine.name}` has no `hit` box or `contact_damage`"
            else:
                continue
            message = f"{cause}, so `{rule.event.name}` never comes; add a box named `hit` to an animation"
            yield warning(rule.span, _CODE, message)


def _may_hit(model: Model, info: ProjectInfo, may_be_given_contact: bool) -> bool:
    if STRIKES not in model.kits:
        return False
    if any("hit" in boxes for sheet in info.sheet_names(model) or () for boxes in info.boxes[sheet].values()):
        return True
    targets = (term.target for term in model.terms if isinstance(term, terms.Assign))
    return KIT in model.kits and bool(
        may_be_given_contact
        or model.variables["contact_damage"].default
        or any(isinstance(each, terms.Var) and each.name == "contact_damage" for each in targets)
        or any(terms.built_in_name(term) == "strike" for term in model.terms)
    )
