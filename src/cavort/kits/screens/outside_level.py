"""The warning for a body that stands outside the running level, where `cavort check` cannot foresee that."""

from __future__ import annotations

from cavort.base.diagnostics import Diagnostic
from cavort.compiler import layout
from cavort.model.declarations import Kit
from cavort.runtime.actor import SUSPENDED, Actor
from cavort.runtime.kit import KitContext
from cavort.runtime.library import Machine
from cavort.runtime.scenes import Scene

# These excuse an actor of any kit, beside that kit's own `ghost_variables`.
_GHOST_VARIABLES = ("ghost", "sensor", "attached_to")


def warn_of_strays(context: KitContext) -> None:
    """Looks at every actor when the running levels change, and otherwise only at new ones."""
    levels = [scene for scene in context.scenes if scene.game_level and not scene.suspended]
    known, last_id, told = context.cache.get(warn_of_strays) or ([], 0, set[Machine]())
    context.cache[warn_of_strays] = levels, context.last_id, told
    if not levels or (levels == known and context.last_id == last_id):
        return
    for actor in context.newer_than(last_id if levels == known else 0):
        if not (kit := actor.machine.model.level_collider):
            continue
        if actor.machine not in told and _is_stray(actor, kit) and not _is_foreseen(actor, levels):
            told.add(actor.machine)
            if diagnostic := _diagnostic(actor, levels[0]):
                context.effect("warning", actor, diagnostic)


def _is_stray(actor: Actor, kit: Kit) -> bool:
    if actor.scene.room.game_level or actor.inactive & SUSPENDED:
        return False
    names = (*_GHOST_VARIABLES, *kit.ghost_variables)
    return not any(getattr(actor, layout.own(name), False) for name in names)


def _is_foreseen(actor: Actor, levels: list[Scene]) -> bool:
    """Whether a screen that has opened a level spawns it, or what spawns it: the checker judges those."""
    screen = actor.scene.key[0] if actor.scene.key else None
    if not (screen and any(level.key and level.key[0] is screen for level in levels)):
        return False
    models, family = screen.machine.library.program.models, [screen.machine.model]
    for model in family:
        spawned = dict.fromkeys(models[each.machine] for each in model.spawns)
        family += [each for each in spawned if each not in family and not each.owns_scenes]
    return actor.machine.model in family


def _diagnostic(actor: Actor, level: Scene) -> Diagnostic | None:
    """At the line that spawns it if there is only one, and else at its machine. Either can allow it."""
    assert level.key
    model, screen = actor.machine.model, level.key[0].machine.model
    state = screen.states[level.key[1]]
    models = actor.machine.library.program.models.values()
    spans = {each.span for other in models for each in other.spawns if each.machine == model.name}
    opener = f"the state `{state.name}` of `{screen.name}`" if state.parent else f"`{screen.name}`"
    message = (
        f"a `{model.name}` has been spawned outside the level that {opener} has opened, so it will meet no "
        "ground or walls; spawn it there, or place it in the level"
    )
    diagnostics = [Diagnostic(span, "outside-level", message, "warning") for span in (*spans, model.span)]
    return None if any(each.allowed for each in diagnostics) else diagnostics[0 if len(spans) == 1 else -1]
