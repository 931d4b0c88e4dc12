"""Play in a window: the loop that joins a run to the screen, the devices, the speaker and the store."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import ExitStack

from cavort.app.pacing import Pacer
from cavort.app.player import Player
from cavort.app.running import Run, notice
from cavort.app.saving import Saver
from cavort.app.view import View
from cavort.media.audio import Speaker
from cavort.media.devices import Devices
from cavort.media.gamepads import Gamepads, start_gamepads, stop_gamepads
from cavort.media.keynames import MOUSE_BUTTONS, POINTER_AXES
from cavort.media.window import Window, is_press, toggles_debug
from cavort.world.simulation import Effect, Simulation
from cavort.world.sounds import loudness


def play_in_window(run: Run, view: View, saver: Saver | None, scale: int | None, fullscreen: bool) -> None:
    game, sim, bindings = run.session.game, run.session.world.sim, view.bindings
    settings, rate = game.settings, game.settings.ticks_per_second
    if saver:
        bindings.adopt(saver.bindings)
        saver.note_values(sim.values)
    controls = {control for each in bindings.table.values() for control in each}
    pointed = not (bindings.axes.isdisjoint(POINTER_AXES) and controls.isdisjoint(MOUSE_BUTTONS))
    with ExitStack() as stack:
        fullscreen = fullscreen or bool(sim.values.get("fullscreen"))
        window = stack.enter_context(
            Window(settings.title, settings.size, scale, fullscreen, pointed, game.library.assets.zoom)
        )
        start_gamepads()
        stack.callback(stop_gamepads)
        speaker = stack.enter_context(Speaker(game.sounds, notice))
        devices = Devices(Gamepads(settings.dead_zone), window.locate)
        player = Player(devices, bindings, rate, saver.note_bindings if saver else lambda _: None, notice)
        shared = game.library.program.game.get("fullscreen")
        linked = shared is not None and shared.kind == "var"
        pacer = Pacer(rate)
        while not (window.closed or run.over):
            due = pacer.wait()
            for event in window.poll():
                view.debug ^= toggles_debug(event)
                view.perspective ^= is_press(event, settings.perspective_key) and not devices.listening
                devices.feed(event)
            devices.looking.spread(due, rate)
            if linked and window.fullscreen != sim.values["fullscreen"]:
                run.set_value("fullscreen", window.fullscreen)
            effects = [effect for _ in range(due) if not run.over for effect in _tick(run, player, saver)]
            if linked:
                window.set_fullscreen(bool(sim.values["fullscreen"]))
            devices.looking.capture(_looks(sim, devices.looking.mouse_axes) and not run.session.scripted)
            window.capture(devices.looking.captured)
            _sound(speaker, sim, effects, due / rate)
            if saver:
                saver.pass_time(due / rate)
            window.show(view.draw())


def _looks(sim: Simulation, axes: Collection[str]) -> bool:
    """Whether an actor that is awake has one of these inputs."""
    groups = sim.roster.groups.values() if axes else ()
    return any(each.name in axes for group in groups if group.awake for each in group.machine.model.inputs)


def _tick(run: Run, player: Player, saver: Saver | None) -> list[Effect]:
    live = not run.session.scripted
    effects = run.tick(player.sample())
    if live:  # a recording of a visit to the options must not ask whoever watches it for a key
        for effect in effects:
            player.obey(effect)
    if saver:
        saver.note_values(run.session.world.sim.values)
    return effects


def _sound(speaker: Speaker, sim: Simulation, effects: list[Effect], seconds: float) -> None:
    def scaled(volume: object, setting: str) -> float:
        master = sim.values.get(setting, 1.0)
        assert isinstance(volume, float) and isinstance(master, float)
        return volume * loudness(master)

    sounds = (effect.values for effect in effects if effect.name == "sound")
    speaker.play((str(name), scaled(volume, "sound_volume")) for name, volume in sounds)
    speaker.voices.hear(effects, scaled(1.0, "sound_volume"))
    speaker.follow(sim.music[0], scaled(sim.music[1], "music_volume"), seconds)
