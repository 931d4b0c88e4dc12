"""Play in a window: the loop that joins a run to the screen, the devices, the speaker and the store."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import ExitStack
from importlib.util import find_spec
from typing import NamedTuple

from cavort.app.debugging.debugger import Debugger
from cavort.app.debugging.orders import obey
from cavort.app.debugging.paging import page_of
from cavort.app.icons import icon_of
from cavort.app.origins import Origin
from cavort.app.pacing import Pacer
from cavort.app.player import Player
from cavort.app.running import Run, notice
from cavort.app.saving import Saver
from cavort.app.view import View
from cavort.crowd import kit as crowd
from cavort.machine.findings import CavortError
from cavort.media.audio import Speaker
from cavort.media.devices import Devices
from cavort.media.gamepads import Gamepads, start_gamepads, stop_gamepads
from cavort.media.images import to_surface
from cavort.media.keynames import MOUSE_BUTTONS, POINTER_AXES
from cavort.media.overlay.overlay import Overlay
from cavort.media.window import Window, is_press
from cavort.world.faults import Fault
from cavort.world.simulation import Effect, Simulation
from cavort.world.sounds import loudness

_SLOW_CROWD = "This crowd is over 100 times slower than it should be. Cure: pip install numba"


class Showing(NamedTuple):
    scale: int | None
    fullscreen: bool
    origin: Origin | None  # whose files are watched
    stops_at_end: bool  # of the script, and opens the debugger there
    on_fault: Callable[[CavortError], object]  # for one that does not end the game
    debuggable: bool = True


def play_in_window(run: Run, view: View, saver: Saver | None, showing: Showing) -> bool:
    """Gives whether the whole program was told to end."""
    with ExitStack() as stack:
        loop = _Loop(run, view, saver, showing, stack)
        pacer = Pacer(run.session.game.settings.ticks_per_second)
        while not (loop.window.closed or run.over):
            loop.frame(pacer.wait())
        return loop.window.terminated


class _Loop:
    def __init__(self, run: Run, view: View, saver: Saver | None, showing: Showing, stack: ExitStack) -> None:
        self._run, self._view, self._saver, self._on_fault = run, view, saver, showing.on_fault
        self._debuggable = showing.debuggable
        game, sim, bindings = run.session.game, run.session.world.sim, view.bindings
        settings, self._rate = game.settings, game.settings.ticks_per_second
        if saver:
            bindings.adopt(saver.bindings)
            saver.note_values(sim.values)
        controls = {control for each in bindings.table.values() for control in each}
        pointed = not (bindings.axes.isdisjoint(POINTER_AXES) and controls.isdisjoint(MOUSE_BUTTONS))
        fullscreen = showing.fullscreen or bool(sim.values.get("fullscreen"))
        self.window = stack.enter_context(
            Window(
                settings.title, settings.size, showing.scale, fullscreen, pointed, game.library.assets.zoom
            )
        )
        try:
            if icon := icon_of(game.folder):
                self.window.set_icon(to_surface(icon))
        except CavortError as error:  # no reason to refuse to play
            notice(str(error))
        start_gamepads()
        stack.callback(stop_gamepads)
        self._speaker = stack.enter_context(Speaker(game.sounds, notice))
        self._watcher = None
        if showing.origin:
            from cavort.app.reloading.watching import Watcher  # a packed game does not have it

            self._watcher = stack.enter_context(Watcher(showing.origin, game))
        self._overlay, self._debugger = Overlay(self.window), Debugger(run, view.debug)
        self._devices = Devices(
            Gamepads(settings.dead_zone), lambda at: self._overlay.locate(at, settings.size)
        )
        self._player = self._seat()
        if showing.stops_at_end:
            self._debugger.stop_at_end()
        if showing.debuggable and crowd.started(game.library.program) and not find_spec("numba"):
            self._debugger.tell(_SLOW_CROWD)  # otherwise the game looks hung

    def _seat(self) -> Player:
        keep = self._saver.note_bindings if self._saver else lambda _: None
        return Player(self._devices, self._view.bindings, self._rate, keep, notice)

    def frame(self, due: int) -> None:
        debugger = self._debugger
        try:
            self._listen()
            self._play(due)
            self._show()
        except CavortError as error:
            if not (debugger.used and (isinstance(error, Fault) or debugger.timeline.world.sim.faulted)):
                raise
            if str(error) != debugger.trouble:
                self._on_fault(error)
            debugger.fail(error)
            self._overlay.show(None, page_of(debugger), debugger.trouble, "")

    def _listen(self) -> None:
        debugger, devices, view = self._debugger, self._devices, self._view
        for event in self.window.poll():
            offered = self._debuggable and not devices.listening
            orders = self._overlay.take(event, debugger.shown, debugger.paused) if offered else None
            for order in orders or ():
                obey(debugger, order, self._player.sample)
            if orders is None:
                view.perspective ^= (
                    is_press(event, debugger.game.settings.perspective_key) and not devices.listening
                )
                devices.feed(event)
        for order in self._overlay.pending(debugger.paused):
            obey(debugger, order, self._player.sample)
        if self._watcher and (loaded := self._watcher.poll(patience=0.1)):
            debugger.reload(loaded)
            if not isinstance(loaded, CavortError):
                view.rebind(loaded)
                self._player = self._seat()

    def _play(self, due: int) -> None:
        run, debugger, devices, window = self._run, self._debugger, self._devices, self.window
        shared = run.session.game.library.program.game.get("fullscreen")
        is_new = run.timeline.tick >= run.timeline.log.length and not debugger.paused
        linked = shared is not None and shared.kind == "var" and is_new
        devices.looking.spread(due, self._rate)
        if linked and window.fullscreen != run.session.world.sim.values["fullscreen"]:
            run.set_value("fullscreen", window.fullscreen)
        live = debugger.live
        effects = debugger.frame(due, self._player.sample)
        if debugger.paused:
            self._player.sample()  # what is tapped during a pause must not be pressed after it
        sim = run.session.world.sim
        if live:  # a recording of a visit to the options must not ask whoever watches it for a key
            for effect in effects:
                self._player.obey(effect)
        if linked:
            window.set_fullscreen(bool(sim.values["fullscreen"]))
        devices.looking.capture(
            _looks(sim, devices.looking.mouse_axes) and debugger.live and not debugger.paused
        )
        window.capture(devices.looking.captured)
        _sound(self._speaker, sim, effects, due / self._rate)
        if self._saver and live and not debugger.paused:
            self._saver.note_values(sim.values)
        if self._saver:
            self._saver.pass_time(due / self._rate)

    def _show(self) -> None:
        debugger, view = self._debugger, self._view
        page = page_of(debugger) if debugger.shown else None
        view.session, view.debug = self._run.session, debugger.shown
        self._overlay.show(view.draw(debugger.ghost()), page, debugger.trouble, debugger.news)


def _looks(sim: Simulation, axes: Collection[str]) -> bool:
    """Whether an actor that is awake has one of these inputs."""
    groups = sim.roster.groups.values() if axes else ()
    return any(each.name in axes for group in groups if group.awake for each in group.machine.model.inputs)


def _sound(speaker: Speaker, sim: Simulation, effects: list[Effect], seconds: float) -> None:
    def scaled(volume: object, setting: str) -> float:
        master = sim.values.get(setting, 1.0)
        assert isinstance(volume, float) and isinstance(master, float)
        return volume * loudness(master)

    sounds = (effect.values for effect in effects if effect.name == "sound")
    speaker.play((str(name), scaled(volume, "sound_volume")) for name, volume in sounds)
    speaker.voices.hear(effects, scaled(1.0, "sound_volume"))
    speaker.follow(sim.music[0], scaled(sim.music[1], "music_volume"), seconds)
