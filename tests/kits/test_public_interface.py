"""The simulation side of the built-in kits uses only the public interface, but for the listed exceptions."""

import ast
from importlib import import_module
from pathlib import Path

import cavort
from cavort import portable_math
from cavort.runtime.actor import COMMON_SLOTS

SOURCE = Path(cavort.__file__).parent
# Hooks, checks and renderers, which are given the engine's own objects.
TOOLS = {
    *("checks", "coverage", "debug_draw", "debugger", "explain", "hot_reload", "monkey", "render"),
    *("session", "tools", "validate", "duplicate_labels", "outside_level", "move_analysis", "draw_commands"),
}
# `crowd` is a second target of the compiler. `cavort.mugen`, a front end too, is not under `kits`.
EXEMPT = {"crowd"}
# Wording a message, parsing a colour and checking a number's range give no access to a world.
HELPERS = {"base.diagnostics", "assets.colors", "model.drawable"}
PLAIN = {"Color", "Point", "clamp01"}  # names for tuples, and for arithmetic
# Each internal, with the kits that use it.
EXCEPTIONS = {
    # The machines' declarations and the game's assets.
    "machine.model": "fight screens",
    # Menus and portraits are drawn as the built-in drawing actions are.
    "runtime.builtins": "fight",
    # `fight` gives the language's `command` its meaning, times hits by states and frames, and hosts the
    # fighters of other front ends.
    **dict.fromkeys(("model.command_notation", "model.statechart"), "fight"),
    **dict.fromkeys(("compiler", "language.resolve.string_enums", "machine.kit_data"), "fight"),
    **dict.fromkeys(("actor.animation_start", "actor.inbox", "actor.resting_states"), "fight"),
    **dict.fromkeys(("runtime.animation", "project.front_end"), "fight"),
}

STUB = {
    each.name: {
        getattr(member, "name", None) or member.target.id
        for member in each.body
        if not isinstance(member, ast.Expr)
    }
    for each in ast.parse((SOURCE / "__init__.pyi").read_text(encoding="utf-8")).body
    if isinstance(each, ast.ClassDef)
}
# Without types, an object is known by what it is called, and an actor by the member's name.
CLASSES = {"context": "KitContext", "machine": "Machine", "scene": "Scene", "room": "Scene"}
ACTOR_INTERNALS = {*COMMON_SLOTS, "sim", "resting_states", "is_in", "read_inbox", "shift_clocks"}
ACTOR_INTERNALS -= STUB["Actor"] | STUB["KitActor"]


def is_public(module, name):
    return name in PLAIN or any(
        name in public.__all__ and getattr(public, name) is getattr(import_module(module), name)
        for public in (cavort, portable_math)
    )


def internals_in(text):
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Import(names):
                yield from (each.name[7:] for each in names if each.name.startswith("cavort."))
            case ast.ImportFrom(str(module), names) if module.startswith("cavort."):
                if not module.startswith("cavort.kits") and not all(is_public(module, n.name) for n in names):
                    yield module[7:]
            case ast.Attribute(_, member) if member.lstrip("_") in ACTOR_INTERNALS:
                yield f"actor.{member}"
            case ast.Attribute(ast.Name(owner) | ast.Attribute(_, owner), member) if owner in CLASSES:
                if member not in STUB[CLASSES[owner]]:
                    yield f"{CLASSES[owner].lower()}.{member}"


def test_the_built_in_kits_use_only_the_listed_internals():
    used = {}
    for path in (SOURCE / "kits").glob("*/**/*.py"):
        kit, *inside = path.relative_to(SOURCE / "kits").with_suffix("").parts
        if kit not in EXEMPT and TOOLS.isdisjoint(inside):
            for each in set(internals_in(path.read_text(encoding="utf-8"))) - HELPERS:
                used.setdefault(each, set()).add(kit)
    assert {name: " ".join(sorted(kits)) for name, kits in used.items()} == EXCEPTIONS


def test_the_search_tells_internal_from_public():
    text = """
from cavort.runtime.actor import Actor
from cavort.compiler import layout
boat.sim, boat.machine.code, boat.machine.name, context.now, boat.scene.room.shake
"""
    assert set(internals_in(text)) == {"compiler", "actor.sim", "machine.code", "scene.shake"}
