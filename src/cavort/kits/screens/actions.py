"""The words for menus. A state declares its menu anew on every tick, and its scene keeps the cursor."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated

from cavort.assets.colors import PANEL_COLOR, parse_color
from cavort.kits.screens import duplicate_labels, outside_level
from cavort.kits.screens.draw_commands import ShownMenu
from cavort.kits.screens.menu import Box, Entry, Gesture, Kind, Menu, Style
from cavort.kits.screens.menu_navigation import steered
from cavort.model.declarations import CallingState, input
from cavort.model.drawable import require_drawable
from cavort.model.maths import MachineError
from cavort.model.statechart import State
from cavort.model.types import clamp01
from cavort.runtime.kit import KitActor, KitContext
from cavort.runtime.scenes import Scene, SceneState

Color = Annotated[str, "colour"]
Label = Annotated[str, "label"]
Item = Annotated[str, "item"]

_CONTROLLER = "v_controller"
# A slider's stops between 0 and 1, for buttons and for the pointer.
_STEPS, _FINE_STEPS = 10, 20


class Screen(KitActor):
    v_menu_up: bool = input(False, "Moves a menu's cursor up, or changes a value.")
    v_menu_down: bool = input(False, "Moves a menu's cursor down, or changes a value.")
    v_menu_left: bool = input(False, "Moves a menu's cursor left, or changes a value.")
    v_menu_right: bool = input(False, "Moves a menu's cursor right, or changes a value.")
    v_confirm: bool = input(False, "Chooses the item under the cursor.")
    v_back: bool = input(False, "For leaving a screen: `when pressed(back) -> pop`.")
    v_click: bool = input(False, "The mouse button, or a finger on the screen.")
    v_pointer_x: float = input(0, "Where the mouse or finger is, in view pixels.")
    v_pointer_y: float = input(0, "The same, from the top.")


class MenuState(SceneState):
    """The menu of the state that owns a scene."""

    menu: Menu | None = None

    def draw(self) -> Iterable[ShownMenu]:
        return (ShownMenu(self.menu),) if self.menu and self.menu.shown else ()


def menu_in(scene: Scene) -> Menu | None:
    state = scene.find(MenuState)
    return state.menu if state else None


def _level(actor: Screen, state: CallingState, name: Annotated[str, "level"]) -> None:
    """Open a level of `levels/`, with its actors, at the end of the tick. It belongs to this state."""
    actor.context.open_level(actor, state, name)


def _quit(actor: Screen) -> None:
    """Close the game."""
    actor.context.effect("quit", actor)


def _menu(
    actor: Screen,
    state: CallingState,
    x: float,
    y: float,
    width: float = 160,
    row: bool = False,
    color: Color = "#c0cbdc",
    highlight: Color = "#fee761",
    panel: Color = PANEL_COLOR,
) -> None:
    """Begin this state's [menu](screens.md), with its centre at `x` and its top at `y`. Call it in `tick`.

    With `row`, the items share the width side by side. `panel=""` leaves out the frame.
    """
    require_drawable(x, y, width)
    colors = parse_color(color), parse_color(highlight), parse_color(panel) if panel else None
    style, context = Style(x, y, max(width, 0.0), row, *colors), actor.context
    scene = context.scene_for(actor, state)
    old = menu_in(scene) or Menu(style)
    if old.tick == context.now:
        raise MachineError("`menu` has run already on this tick; a state has one menu, begun in `tick:`")
    pad = context.pad(getattr(actor, _CONTROLLER, 1.0))
    new = steered(old, pad, fresh=not old.shown or old.tick != context.now - 1.0)
    if new.cursor != old.cursor:
        _sound(actor, "menu_move")
    scene.state(MenuState).menu = new._replace(style=style, entries=(), tick=context.now, shown=True)


def _menu_item(actor: Screen, state: CallingState, label: Label, enabled: bool = True) -> None:
    """An item to choose. The cursor passes over one that is not `enabled`."""
    _button(actor, state, Entry(Kind.BUTTON, label, enabled=enabled))


def _menu_area(
    actor: Screen,
    state: CallingState,
    label: Label,
    x: float,
    y: float,
    width: float,
    height: float,
    enabled: bool = True,
) -> None:
    """An item that the game draws itself, in this box of the view."""
    require_drawable(x, y, width, height)
    _button(actor, state, Entry(Kind.AREA, label, enabled=enabled, area=Box(x, y, width, height)))


def _menu_binding(actor: Screen, state: CallingState, label: Label, input: Annotated[str, "input"]) -> None:
    """An item that shows the key or button of an input. Choosing it asks the player for another."""
    if _button(actor, state, Entry(Kind.BINDING, label, input)):
        actor.context.effect("rebind", actor, input)


def _menu_slider(actor: Screen, state: CallingState, label: Label, value: float) -> float:
    """An item for a number from 0 to 1. Gives the new value: `v = menu_slider("Music", v)`."""
    scene, menu, gesture = _next_item(actor, state)
    new = value
    if gesture.share is not None:
        new = round(clamp01(gesture.share) * _FINE_STEPS) / _FINE_STEPS
    elif gesture.step:
        new = clamp01(round(clamp01(value) + gesture.step / _STEPS, 6))
    _add(scene, menu, Entry(Kind.SLIDER, label, clamp01(new)), chosen=new != value)
    if new != value:
        _sound(actor, "menu_move")
    return new


def _menu_toggle(actor: Screen, state: CallingState, label: Label, value: bool) -> bool:
    """An item that is on or off. Gives the new value."""
    scene, menu, gesture = _next_item(actor, state)
    flips = gesture.confirm or gesture.step != 0
    _add(scene, menu, Entry(Kind.TOGGLE, label, value != flips), chosen=flips)
    if flips:
        _sound(actor, "menu_choose")
    return value != flips


def _menu_choice(actor: Screen, state: CallingState, label: Label, value: str, *options: str) -> str:
    """An item that goes round the strings given after `value`. Gives the new value."""
    if not options:
        raise MachineError(f'`menu_choice` needs options after the value: `("{label}", value, "A", "B")`')
    scene, menu, gesture = _next_item(actor, state)
    new = value
    if step := gesture.step or int(gesture.confirm):
        new = options[(options.index(value) + step) % len(options) if value in options else 0]
    _add(scene, menu, Entry(Kind.CHOICE, label, new), chosen=new != value)
    if new != value:
        _sound(actor, "menu_move")
    return new


def _reset_bindings(actor: Screen) -> None:
    """Give every input the keys and buttons that the game came with."""
    actor.context.effect("reset_bindings", actor)


def _chosen(actor: Screen, state: CallingState, label: Item) -> bool:
    """Whether the player has just chosen this item, or changed its value."""
    menus = (menu for menu in _menus_near(actor, state) if menu.chosen == label)
    return any(_is_meant(actor, state, menu, "chosen", label) for menu in menus)


def _highlighted(actor: Screen, state: CallingState, label: Item) -> bool:
    """Whether the cursor is on this item."""
    menus = (menu for menu in _menus_near(actor, state) if menu.focus == label)
    return any(_is_meant(actor, state, menu, "highlighted", label) for menu in menus)


def _is_meant(actor: Screen, state: CallingState, menu: Menu, trigger: str, label: str) -> bool:
    """Where items share a label and each has a handler below it, a handler means the item above."""
    named = menu.items_named(label)
    if menu.tick != actor.context.now or not named or named[-1] == menu.cursor:
        return True
    model = actor.machine.model
    return not duplicate_labels.handled_in_place(model, model.states[state], trigger, label)


def _menus_near(actor: Screen, state: CallingState) -> list[Menu]:
    """Those of the state, around it and inside it, or else any; and of these the open ones, or else all."""
    menus = [
        (owner, menu)
        for scene in actor.context.scenes_of(actor)
        if (menu := menu_in(scene)) and (owner := scene.owner_state)
    ]
    here = actor.machine.states[state]
    near = [menu for owner, menu in menus if owner.contains(here) or here.contains(owner)]
    near = near or [menu for _, menu in menus]
    return [menu for menu in near if menu.shown] or near


def _next_item(actor: Screen, state: CallingState) -> tuple[Scene, Menu, Gesture]:
    """The menu that an item written in this state joins, and what the player is doing to that item."""
    scene: Scene | None = actor.context.scene_for(actor, state)
    while scene and scene.owner is actor:
        menu = menu_in(scene)
        if menu and menu.tick == actor.context.now:
            return scene, menu, menu.gesture if menu.cursor == len(menu.entries) else Gesture()
        scene = scene.parent
    raise MachineError("an item needs a menu; call `menu(x, y)` before it in `tick:`")


def _button(actor: Screen, state: CallingState, entry: Entry) -> bool:
    scene, menu, gesture = _next_item(actor, state)
    chosen = gesture.confirm and entry.enabled
    _add(scene, menu, entry, chosen=chosen)
    if chosen:
        _sound(actor, "menu_choose")
    return chosen


def _add(scene: Scene, menu: Menu, entry: Entry, *, chosen: bool) -> None:
    scene.state(MenuState).menu = menu._replace(
        entries=(*menu.entries, entry), chosen=entry.label if chosen else menu.chosen
    )


def _sound(actor: Screen, name: str) -> None:
    if name in actor.machine.library.sounds:
        actor.context.effect("sound", actor, name, 1.0)


def settle(context: KitContext, actors: Iterable[Screen]) -> None:
    """Put each cursor on a usable item, and hide the menus that this tick did not declare."""
    outside_level.warn_of_strays(context)
    for actor in actors:
        for scene in context.scenes_of(actor):
            if (menu := menu_in(scene)) and menu.shown:
                declared = menu.tick == context.now - 1.0
                scene.state(MenuState).menu = (
                    menu.settled() if declared else menu._replace(shown=False, chosen=None)
                )
                if declared and menu.chosen is not None and (owner := scene.owner_state):
                    _warn_of_clash(actor, owner, menu, menu.chosen)


def _warn_of_clash(actor: Screen, state: State, menu: Menu, label: str) -> None:
    if sum(menu.entries[index].enabled for index in menu.items_named(label)) > 1:
        diagnostic = duplicate_labels.clash(actor.machine.model, state, label)
        if diagnostic and not diagnostic.allowed:
            actor.context.effect("warning", actor, diagnostic)


ACTIONS = (
    _level,
    _quit,
    _menu,
    _menu_item,
    _menu_slider,
    _menu_toggle,
    _menu_choice,
    _menu_binding,
    _menu_area,
    _reset_bindings,
)
TRIGGERS = (_chosen, _highlighted)
