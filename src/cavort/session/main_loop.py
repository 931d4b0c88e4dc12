"""Play in a window: the loop that joins a run to the screen, the devices, the speaker and the store."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import ExitStack
from importlib.util import find_spec
from typing import NamedTuple

from PIL import Image

from cavort.base.diagnostics import CavortError, LoadError
from cavort.devtools.debugger.commands import obey
from cavort.devtools.debugger.debugger import Debugger
from cavort.devtools.debugger.ui.overlay import Overlay
from cavort.devtools.debugger.view_model import page_of
from cavort.kits.crowd import kit as crowd
from cavort.platform.audio import AudioPlayer
from cavort.platform.input.devices import Devices
from cavort.platform.input.gamepads import Gamepads, start_gamepads, stop_gamepads
from cavort.platform.render2d.images import to_surface
from cavort.platform.window import Window, is_press
from cavort.project.game_ref import GameRef
from cavort.project.icons import icon_of
from cavort.project.input_bindings import Bindings
from cavort.project.key_names import MOUSE_BUTTONS, POINTER_AXES
from cavort.project.loading import Game
from cavort.runtime.builtins.sound import loudness
from cavort.runtime.faults import Fault
from cavort.runtime.simulation import Effect, Simulation
from cavort.session.fixed_timestep import FixedTimestep
from cavort.session.rebinding import LiveInput
from cavort.session.renderer import Renderer
from cavort.session.runner import Run, notice
from cavort.session.saves.saver import Saver

_SLOW_CROWD = "This crowd is over 100 times slower than it should be. Cure: pip install numba"


class Showing(NamedTuple):
    scale: int | None
    fullscreen: bool
    game_ref: GameRef | None  # whose files are watched
    stops_at_end: bool  # of the script, and opens the debugger there
    on_fault: Callable[[CavortError], object]  # for one that does not end the game
    debuggable: bool = True


class _WindowOptions(NamedTuple):
    """What a window is opened with, and cannot change."""

    title: str
    size: tuple[int, int]
    zoom: int
    cursor: bool
    icon: Image.Image | None


def play_in_window(run: Run, view: Renderer, saver: Saver | None, showing: Showing) -> bool:
    """Gives whether the whole program was told to end."""
    with ExitStack() as stack:
        loop = _Loop(run, view, saver, showing, stack)
        while not (loop.window.closed or run.over):
            loop.frame(loop.timestep.wait())
        return loop.window.terminated


class _Loop:
    """All that depends on the game is made in `_follow`, since a reload or a rewind may show another."""

    window: Window
    timestep: FixedTimestep

    def __init__(
        self, run: Run, view: Renderer, saver: Saver | None, showing: Showing, stack: ExitStack
    ) -> None:
        self._run, self._view, self._saver, self._showing = run, view, saver, showing
        self._debugger = Debugger(run, view.debug, saver)
        self._game: Game | None = None
        self._options: _WindowOptions | None = None
        self._stored_bindings: object = None
        self._pads: Gamepads | None = None
        self._drawing_trouble = ""
        if saver:
            saver.follow(run.session.game)
            saver.note_values(run.session.world.sim.values)
        self._open_window = stack.enter_context(ExitStack())
        self._audio = stack.enter_context(AudioPlayer({}, notice))
        self._follow()
        self._was_fullscreen = self.window.fullscreen  # as the game last asked; F11 may change it
        start_gamepads()
        stack.callback(stop_gamepads)
        self._watcher = None
        if showing.game_ref:
            from cavort.devtools.hot_reload.watcher import Watcher  # a packed game does not have it

            self._watcher = stack.enter_context(Watcher(showing.game_ref, run.session.game))
        if showing.stops_at_end:
            self._debugger.stop_at_end()

    def _follow(self) -> None:
        last, game, saver = self._game, self._run.session.game, self._saver
        self._view.follow(self._run.session)
        if saver and saver.bindings is not self._stored_bindings:  # a new `id` brings another save
            self._stored_bindings = saver.bindings
            self._view.bindings.adopt(saver.bindings)
        elif game is last:
            return
        self._game, settings = game, game.settings
        if last is None or last.settings.ticks_per_second != settings.ticks_per_second:
            self.timestep = FixedTimestep(settings.ticks_per_second)
        reopened = self._follow_window(game)
        retuned = last is None or last.settings.dead_zone != settings.dead_zone
        if retuned or self._pads is None:
            seated, self._pads = self._pads.players if self._pads else {}, Gamepads(settings.dead_zone)
            self._pads.players.update(seated)
        if reopened or retuned:  # keys that were down in the old window are never let go in the new
            self._devices = Devices(self._pads, self._locate)
            keep = saver.note_bindings if saver else lambda _: None
            self._player = LiveInput(self._devices, self._view.bindings, keep, notice)
        self._player.follow(settings.ticks_per_second)
        self._audio.reload(game.sounds)
        has_new_crowd = crowd.started(game.library.program) and not (
            last and crowd.started(last.library.program)
        )
        if self._showing.debuggable and has_new_crowd and not find_spec("numba"):
            self._debugger.tell(_SLOW_CROWD)  # otherwise the game looks hung

    def _follow_window(self, game: Game) -> bool:
        """Gives whether it is a new window."""
        last, options = self._options, _window_options(game, self._view.bindings)
        if last and (last == options or self.window.closed):
            return False
        wanted = self._showing.fullscreen or bool(self._run.session.world.sim.values.get("fullscreen"))
        fullscreen = self.window.fullscreen if last else wanted
        self._open_window.close()
        self.window = self._open_window.enter_context(
            Window(options.title, options.size, self._showing.scale, fullscreen, options.cursor, options.zoom)
        )
        if options.icon:
            self.window.set_icon(to_surface(options.icon))
        self._options, self._overlay = options, Overlay(self.window)
        return True

    def _locate(self, point: tuple[float, float]) -> tuple[float, float]:
        return self._overlay.locate(point, self._run.session.game.settings.size)

    def frame(self, due: int) -> None:
        debugger = self._debugger
        try:
            self._listen()
            self._follow()
            self._play(due)
            self._show()
        except CavortError as error:
            if not (debugger.used and (isinstance(error, Fault) or debugger.rewind_buffer.world.sim.faulted)):
                raise
            if str(error) != debugger.trouble:
                self._showing.on_fault(error)
            debugger.fail(error)
            self._overlay.show(None, page_of(debugger), debugger.trouble, "")

    def _listen(self) -> None:
        debugger, devices, view = self._debugger, self._devices, self._view
        for event in self.window.poll():
            offered = self._showing.debuggable and not devices.listening
            orders = self._overlay.take(event, debugger.shown, debugger.paused) if offered else None
            for order in orders or ():
                obey(debugger, order, self._player.sample)
            if orders is None:
                key = self._run.session.game.settings.perspective_key
                view.perspective ^= is_press(event, key) and not devices.listening
                devices.feed(event)
        for order in self._overlay.pending(debugger.paused):
            obey(debugger, order, self._player.sample)
        if self._watcher and (loaded := self._watcher.poll(patience=0.1)):
            debugger.reload(loaded)

    def _play(self, due: int) -> None:
        run, debugger = self._run, self._debugger
        rate = run.session.game.settings.ticks_per_second
        is_new = run.rewind_buffer.tick >= run.rewind_buffer.log.length and not debugger.paused
        self._devices.looking.spread(due, rate)
        if is_new and self.window.fullscreen != self._was_fullscreen and _has_fullscreen(debugger.game):
            run.set_value("fullscreen", self.window.fullscreen)
        live = debugger.live
        effects = debugger.frame(due, self._player.sample)
        self._follow()
        if debugger.paused:
            self._player.sample()  # what is tapped during a pause must not be pressed after it
        sim, looking = run.session.world.sim, self._devices.looking
        if live:  # a recording of a visit to the options must not ask whoever watches it for a key
            for effect in effects:
                self._player.obey(effect)
        if is_new:
            linked = _has_fullscreen(run.session.game)
            self._was_fullscreen = bool(sim.values["fullscreen"]) if linked else self.window.fullscreen
            self.window.set_fullscreen(self._was_fullscreen)
        looking.capture(_looks(sim, looking.mouse_axes) and debugger.live and not debugger.paused)
        self.window.capture(looking.captured)
        _sound(self._audio, sim, effects, due / rate)
        if self._saver:
            self._saver.pass_time(due / rate)

    def _show(self) -> None:
        debugger, view = self._debugger, self._view
        view.debug, picture, trouble = debugger.shown, None, ""
        try:
            picture = view.draw(debugger.ghost())
        except LoadError as error:  # pictures are read when first drawn, and may have been saved since
            if not debugger.used:
                raise
            if (trouble := str(error)) != self._drawing_trouble:
                notice(trouble)
            debugger.pause()
        self._drawing_trouble = trouble
        page = page_of(debugger) if debugger.shown else None
        self._overlay.show(picture, page, debugger.trouble or trouble, debugger.news)


def _window_options(game: Game, bindings: Bindings) -> _WindowOptions:
    controls = {control for each in bindings.table.values() for control in each}
    cursor = not (bindings.axes.isdisjoint(POINTER_AXES) and controls.isdisjoint(MOUSE_BUTTONS))
    icon = None
    try:
        icon = icon_of(game.folder)
    except CavortError as error:  # no reason to refuse to play
        notice(str(error))
    return _WindowOptions(game.settings.title, game.settings.size, game.library.assets.zoom, cursor, icon)


def _has_fullscreen(game: Game) -> bool:
    declared = game.library.program.game.get("fullscreen")
    return declared is not None and declared.kind == "var"


def _looks(sim: Simulation, axes: Collection[str]) -> bool:
    """Whether an actor that is awake has one of these inputs."""
    groups = sim.actor_table.groups.values() if axes else ()
    return any(each.name in axes for group in groups if group.awake for each in group.machine.model.inputs)


def _sound(audio: AudioPlayer, sim: Simulation, effects: list[Effect], seconds: float) -> None:
    def scaled(volume: object, setting: str) -> float:
        master = sim.values.get(setting, 1.0)
        assert isinstance(volume, float) and isinstance(master, float)
        return volume * loudness(master)

    sounds = (effect.values for effect in effects if effect.name == "sound")
    audio.play((str(name), scaled(volume, "sound_volume")) for name, volume in sounds)
    audio.voices.hear(effects, scaled(1.0, "sound_volume"))
    audio.follow(sim.music[0], scaled(sim.music[1], "music_volume"), seconds)
