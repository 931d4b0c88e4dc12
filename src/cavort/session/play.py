"""Sets up a run and plays it to its end, with a window or without."""

from __future__ import annotations

import secrets
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cavort.base.diagnostics import CavortError, Diagnostic
from cavort.base.messages import enumeration
from cavort.formats.input_script.parser import read_script
from cavort.model.types import STRING, Value
from cavort.project.game_ref import GameRef
from cavort.project.loading import Game
from cavort.runtime.faults import Fault
from cavort.runtime.world import World
from cavort.session.driver import Driver
from cavort.session.history import History
from cavort.session.outputs.kinds import SCREENSHOT
from cavort.session.outputs.output_file import Output
from cavort.session.outputs.run_outputs import RunOutputs
from cavort.session.recording.crash_dump import write_crash_dump
from cavort.session.recording.reader import PREDATES
from cavort.session.recording.recorder import header_of
from cavort.session.recording.replay import Replay
from cavort.session.renderer import Renderer
from cavort.session.reporter import Checkpoints, Reporter, warn
from cavort.session.saves.folders import disk_storage
from cavort.session.saves.save_file import SaveFile
from cavort.session.saves.saver import Saver
from cavort.session.session import Session
from cavort.translation.language_codes import best_matches
from cavort.translation.translator import Translator

# A run without a window, a script or --ticks has no end of its own, unless its machine is final by then.
DEFAULT_TICKS = 600
_SEEDS = 10**9


@dataclass(frozen=True, slots=True)
class Options:
    headless: bool = False
    ticks: int | None = None
    seed: int | None = None
    inputs: Path | None = None
    trace: str | None = None
    screenshot: Path | None = None
    record: Path | None = None
    fullscreen: bool = False
    scale: int | None = None
    debug: bool = False
    language: str | None = None
    packed: bool = False  # a failure during play is then raised as a `Crash`


class Crash(Exception):
    """A packed game has failed during play. The `__cause__` is a fault, or else a bug of the engine."""

    def __init__(self, recording: Path | None, translator: Translator) -> None:
        self.recording, self.translator = recording, translator


def play(
    game: Game,
    options: Options,
    ending: Callable[[World], str] | None = None,
    game_ref: GameRef | None = None,
    replay: Replay | None = None,
    on_termination: Callable[[], object] | None = None,
    warnings: Iterable[Diagnostic] = (),
    window_driver: Callable[[Session, Reporter, Saver | None, ExitStack], Driver] | None = None,
) -> bool:
    """Run a game to its end. Gives whether every `expect` of the script, and every checkpoint, held.

    A run that has no other end goes on until `ending` has something to say. `on_termination` is called
    last, if the window closed because the whole program was told to end. In a window, `window_driver`
    makes a driver to use in place of the plain one.
    """
    script = read_script(options.inputs) if options.inputs else replay.recording.script if replay else None
    if options.inputs and script and script.is_old_recording and not replay:
        warn(PREDATES)
    windowed = not options.headless and _has_display(options, script is not None)
    _check_outputs(game, options, replay, windowed)
    language = _asked_language(game, options.language)
    # A recording fixes the course of its run, so there only what is painted changes.
    sets_language = bool(language) and replay is None and _has_language(game)
    terminated = False
    with ExitStack() as files:
        saver = None
        if windowed and script is None and not game.lone:
            saver = Saver(SaveFile(disk_storage(game.settings), warn), game.library.program.game)
            files.callback(saver.close)
        start = _start_values(game, saver, windowed and options.fullscreen, language if sets_language else "")
        is_fresh = windowed and script is None and options.seed is None
        seed = secrets.randbelow(_SEEDS) if is_fresh else options.seed
        session = Session(game, script, seed, start, saver.slots if saver else None)
        for warning in warnings:
            warn(str(warning))
        renderer = Renderer(session, options.debug, "" if sets_language else language)
        reporter = Reporter(files, options.trace, live=windowed)
        _set_up_recording(reporter, game, options, game_ref, replay)
        if windowed and window_driver:
            driver = window_driver(session, reporter, saver, files)
        else:
            driver = Driver(History(session), reporter, saver, options.ticks)
        try:
            if replay:
                replay.prepare(driver, renderer, files, options.ticks, options.scale or 1)
            if windowed:
                terminated = _play_in_window(driver, renderer, options)
            else:
                _play_headless(driver, options, script is not None, ending)
            reporter.open(driver.history)  # a run of no ticks has its outputs too
        except Exception as error:
            if options.packed and (driver.history.log.length or isinstance(error, Fault)):
                renderer.session = driver.session
                raise Crash(reporter.save_failed_run(driver.history), renderer.translator) from error
            if isinstance(error, Fault):
                raise CavortError(reporter.describe_fault(driver.history, error)) from error
            raise
    renderer.session = driver.session
    if options.screenshot:
        from cavort.platform.backend import graphics

        Output(options.screenshot, SCREENSHOT).write(graphics.to_png(renderer.draw()))
    checks, played = session.script_player.checks, driver.history.log.length
    if unchecked := sum(len(each) for tick, each in checks.items() if tick >= played):
        warn(f"The run ended before {unchecked} of the script's `expect` lines.")
    if terminated and on_termination:
        on_termination()
    return reporter.passed


def _play_in_window(driver: Driver, renderer: Renderer, options: Options) -> bool:
    """The desktop's loop. Gives whether the whole program was told to end."""
    from cavort.session.main_loop import MainLoop  # a headless run loads no back end

    with ExitStack() as stack:
        loop = MainLoop(driver, renderer, stack, options.scale, options.fullscreen)
        while loop.running:
            loop.frame(loop.timestep.wait())
        return loop.window.terminated


def _set_up_recording(
    reporter: Reporter, game: Game, options: Options, game_ref: GameRef | None, replay: Replay | None
) -> None:
    fingerprint = game_ref.fingerprint(game) if game_ref else {}
    if options.record:
        reporter.record(
            options.record, header_of(game_ref, fingerprint, options.record) if game_ref else None
        )
    if game_ref and not replay:
        reporter.crash_dump = partial(write_crash_dump, game_ref=game_ref, files=fingerprint)
    if replay and options.inputs is None and options.seed is None:
        reporter.checkpoints = Checkpoints(replay.recording.checkpoints)


def _asked_language(game: Game, asked: str | None) -> str:
    """As its column spells it."""
    languages = game.library.assets.catalog.languages
    if asked is not None and not best_matches(asked, languages):
        has = f"its languages are {enumeration(languages)}" if languages else "it has no translations"
        raise CavortError(f"--language: the game has no texts in `{asked}`; {has}")
    return best_matches(asked, languages)[0] if asked else ""


def _has_language(game: Game) -> bool:
    declared = game.library.program.game.get("language")
    return declared is not None and (declared.kind, declared.type) == ("var", STRING)


def _start_values(game: Game, saver: Saver | None, fullscreen: bool, language: str) -> dict[str, Value]:
    chosen = dict(game.start) | ({"language": language} if language else {})
    declared = game.library.program.game.get("fullscreen")
    if fullscreen and declared and declared.kind == "var":
        chosen["fullscreen"] = True
    if saver is None:
        return chosen
    values = dict(saver.values) | chosen
    for name, value in chosen.items():
        saver.override(name, value)  # an option is for this run alone
    return values


def _check_outputs(game: Game, options: Options, replay: Replay | None, windowed: bool) -> None:
    trace = Path(options.trace) if options.trace and options.trace != "-" else None
    exports = (replay.gif, replay.test) if replay else ()
    scripts = [each for each in (options.inputs, replay.path if replay else None) if each]
    outputs = RunOutputs(trace, options.record, options.screenshot, *exports)
    outputs.check(game, scripts, options.scale or 1, repeatable=not windowed)


def _has_display(options: Options, scripted: bool) -> bool:
    """Without one, a run that has an end of its own goes on unseen; any other is refused by the window."""
    from cavort.platform.backend import display

    if options.ticks is None and not scripted:
        return True
    if not (found := display.can_open()):
        warn("There is no display, so the game runs without a window.")
    return found


def _play_headless(
    driver: Driver, options: Options, scripted: bool, ending: Callable[[World], str] | None
) -> None:
    session = driver.session
    open_ended = options.ticks is None and not scripted
    if open_ended and ending:
        while not (result := ending(session.world)):
            driver.run_tick()
        print(result, file=sys.stderr if options.trace == "-" else sys.stdout)
        return
    last = (
        DEFAULT_TICKS
        if open_ended
        else session.script_player.length
        if options.ticks is None
        else options.ticks
    )
    while session.world.tick < last and not driver.over:
        driver.run_tick()
        if open_ended and all(actor.ended for actor in session.world.actors):
            return
    if open_ended and not driver.over:
        warn(f"Stopped after {DEFAULT_TICKS} ticks; give --ticks or --inputs for another length.")
