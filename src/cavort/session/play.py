"""The main loop, with a window or without."""

from __future__ import annotations

import secrets
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from cavort.base.diagnostics import CavortError
from cavort.base.shell import command_line
from cavort.devtools.check.warnings import warnings_of
from cavort.formats.input_script.parser import read_script
from cavort.model.types import Value
from cavort.project.game_ref import GameRef
from cavort.project.loading import Game
from cavort.runtime.faults import Fault
from cavort.runtime.world import World
from cavort.session.outputs.kinds import SCREENSHOT
from cavort.session.outputs.output_file import Output
from cavort.session.outputs.run_outputs import RunOutputs
from cavort.session.recording.crash_dump import rescue
from cavort.session.recording.reader import PREDATES
from cavort.session.recording.recorder import header_of
from cavort.session.recording.replay import Replay
from cavort.session.renderer import Renderer
from cavort.session.rewind import RewindBuffer
from cavort.session.runner import Checkpoints, Run, notice
from cavort.session.saves.save_file import SaveFile, path_for
from cavort.session.saves.saver import Saver
from cavort.session.session import Session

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
    packed: bool = False  # played by someone who is not its author: no warnings, debugger or reloading


class Crash(Exception):
    """A packed game has failed during play. The `__cause__` is a fault, or else a bug of the engine."""

    def __init__(self, recording: Path | None) -> None:
        self.recording = recording


def play(
    game: Game,
    options: Options,
    ending: Callable[[World], str] | None = None,
    game_ref: GameRef | None = None,
    replay: Replay | None = None,
    on_termination: Callable[[], object] | None = None,
) -> bool:
    """Run a game to its end. Gives whether every `expect` of the script, and every checkpoint, held.

    A run that has no other end goes on until `ending` has something to say. `on_termination` is called
    last, if the window closed because the whole program was told to end.
    """
    script = read_script(options.inputs) if options.inputs else replay.recording.script if replay else None
    if options.inputs and script and script.is_old_recording and not replay:
        notice(PREDATES)
    windowed = not options.headless and _has_display(options, script is not None)
    _check_outputs(game, options, replay, windowed)
    terminated = False
    with ExitStack() as files:
        saver = None
        if windowed and script is None and not game.lone:
            saver = Saver(SaveFile(path_for(game.settings), notice), game.library.program.game)
            files.callback(saver.close)
        start = _start_values(game, saver, windowed and options.fullscreen)
        is_fresh = windowed and script is None and options.seed is None
        session = Session(game, script, secrets.randbelow(_SEEDS) if is_fresh else options.seed, start)
        for warning in () if options.packed else warnings_of(game):
            notice(str(warning))
        view = Renderer(session, options.debug)
        rewind_buffer = RewindBuffer(session, rewinds=windowed and not options.packed)
        run = Run(rewind_buffer, files, options.ticks, options.trace, live=windowed)
        fingerprint = game_ref.fingerprint(game) if game_ref else {}
        if options.record:
            run.record(options.record, header_of(game_ref, fingerprint, options.record) if game_ref else None)

        def saved_run() -> Path | None:
            if options.record or replay or not game_ref:
                run.open_outputs()
                return options.record
            return rescue(run.rewind_buffer, game_ref, fingerprint)

        def with_advice(fault: CavortError) -> str:
            path = saved_run()
            return (
                f"{fault}\nThe run is saved. To see it again: {command_line('replay', path)}"
                if path
                else str(fault)
            )

        try:
            if replay:
                if options.inputs is None and options.seed is None:
                    run.checkpoints = Checkpoints(replay.recording.checkpoints)
                replay.prepare(run, view, files, options.ticks, options.scale or 1)
            if windowed:
                from cavort.session.main_loop import Showing, play_in_window

                stops = replay is not None and options.ticks is None
                showing = Showing(
                    options.scale,
                    options.fullscreen,
                    None if options.packed else game_ref,
                    stops,
                    lambda error: notice(with_advice(error)),
                    debuggable=not options.packed,
                )
                terminated = play_in_window(run, view, saver, showing)
            else:
                _play_headless(run, options, script is not None, ending)
            run.open_outputs()  # a run of no ticks has them too
        except Exception as error:
            if options.packed and (run.rewind_buffer.log.length or isinstance(error, Fault)):
                raise Crash(saved_run()) from error
            if isinstance(error, Fault):
                raise CavortError(with_advice(error)) from error
            raise
    view.session = run.session
    if options.screenshot:
        from cavort.platform.render2d.png import png_bytes

        Output(options.screenshot, SCREENSHOT).write(png_bytes(view.draw()))
    if unjudged := sum(
        len(each)
        for tick, each in session.script_player.checks.items()
        if tick >= run.rewind_buffer.log.length
    ):
        notice(f"The run ended before {unjudged} of the script's `expect` lines.")
    if terminated and on_termination:
        on_termination()
    return run.passed


def _start_values(game: Game, saver: Saver | None, fullscreen: bool) -> dict[str, Value]:
    chosen = dict(game.start)
    declared = game.library.program.game.get("fullscreen")
    if fullscreen and declared and declared.kind == "var":
        chosen["fullscreen"] = True
    if saver is None:
        return chosen
    values = dict(saver.values) | chosen
    for name, value in chosen.items():
        saver.overlook(name, value)  # an option is for this run alone
    return values


def _check_outputs(game: Game, options: Options, replay: Replay | None, windowed: bool) -> None:
    trace = Path(options.trace) if options.trace and options.trace != "-" else None
    exports = (replay.gif, replay.test) if replay else ()
    scripts = [each for each in (options.inputs, replay.path if replay else None) if each]
    outputs = RunOutputs(trace, options.record, options.screenshot, *exports)
    outputs.check(game, scripts, options.scale or 1, repeatable=not windowed)


def _has_display(options: Options, scripted: bool) -> bool:
    """Without one, a run that has an end of its own goes on unseen; any other is refused by the window."""
    from cavort.platform.window import can_open

    if options.ticks is None and not scripted:
        return True
    if not (found := can_open()):
        notice("There is no display, so the game runs without a window.")
    return found


def _play_headless(run: Run, options: Options, scripted: bool, ending: Callable[[World], str] | None) -> None:
    session = run.session
    open_ended = options.ticks is None and not scripted
    if open_ended and ending:
        while not (result := ending(session.world)):
            run.tick()
        print(result, file=sys.stderr if options.trace == "-" else sys.stdout)
        return
    last = (
        DEFAULT_TICKS
        if open_ended
        else session.script_player.length
        if options.ticks is None
        else options.ticks
    )
    while session.world.tick < last and not run.over:
        run.tick()
        if open_ended and all(actor.ended for actor in session.world.actors):
            return
    if open_ended and not run.over:
        notice(f"Stopped after {DEFAULT_TICKS} ticks; give --ticks or --inputs for another length.")
