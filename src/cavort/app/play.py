"""The main loop, with a window or without."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from cavort.app.linting import warnings_of
from cavort.app.loading import LEVEL_SUFFIXES, MACHINE_SUFFIXES, Game
from cavort.app.pacing import Pacer
from cavort.app.recorder import Recorder
from cavort.app.session import Session
from cavort.app.view import View, bindings_for
from cavort.formats.script import read_script
from cavort.machine.findings import CavortError
from cavort.world.trace import trace_lines

# A run without a window, a script or --ticks has no end of its own, unless its machine is final by then.
DEFAULT_TICKS = 600
_SOURCE_SUFFIXES = (*MACHINE_SUFFIXES, *LEVEL_SUFFIXES, ".tsx", ".tsj", ".toml", ".py")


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


def play(game: Game, options: Options) -> bool:
    """Run a game to its end. Gives whether every `expect` of the script held."""
    session = Session(game, read_script(options.inputs) if options.inputs else None, options.seed)
    for warning in warnings_of(game):
        _notice(str(warning))
    view = View(session)
    _check_outputs(options)
    with ExitStack() as files:
        run = _Run(session, options, files)
        if options.headless or not _has_display(options):
            _play_headless(run, options)
        else:
            _play_in_window(run, view, options)
    if options.screenshot:
        view.save(options.screenshot)
    if unjudged := sum(len(each) for tick, each in session.cues.checks.items() if tick >= session.world.tick):
        _notice(f"The run ended before {unjudged} of the script's `expect` lines.")
    return run.passed


class _Run:
    """A session with the files that it writes."""

    def __init__(self, session: Session, options: Options, files: ExitStack) -> None:
        self.session = session
        self.passed = True
        self._quit = False
        self._ticks = options.ticks
        self._trace: TextIO | None = None
        self._recorder: Recorder | None = None
        if options.trace:
            self._trace = sys.stdout if options.trace == "-" else _create(Path(options.trace), files)
        if options.record:
            self._recorder = Recorder(_create(options.record, files), session)
            files.callback(self._recorder.finish)

    @property
    def over(self) -> bool:
        return self._quit or (self._ticks is not None and self.session.world.tick >= self._ticks)

    def tick(self, live: frozenset[str] | None = None) -> None:
        session = self.session
        hold = session.next_hold(live)
        if self._recorder:
            self._recorder.note(hold)
        for effect in session.step(hold):
            if effect.name == "print":
                print(*effect.values, file=sys.stderr if self._trace is sys.stdout else sys.stdout)
            self._quit |= effect.name == "quit"
        if self._trace:
            self._trace.write(trace_lines(session.world))
            if live is not None:
                self._trace.flush()  # for whoever follows the file during play
        for failure in session.failures():
            self.passed = False
            _notice(str(failure))


def _check_outputs(options: Options) -> None:
    """Refuse, before anything is written, a slip that would destroy a file."""
    taken = {options.inputs.resolve(): "the input script"} if options.inputs else {}
    trace = Path(options.trace) if options.trace and options.trace != "-" else None
    for what, path in (("trace", trace), ("recording", options.record), ("screenshot", options.screenshot)):
        if path is None:
            continue
        is_source = path.suffix.lower() in _SOURCE_SUFFIXES and path.exists()
        if use := "part of a game" if is_source else taken.get(path.resolve()):
            raise CavortError(
                f"{path}: this is {use}, and the {what} would overwrite it; choose another name"
            )
        taken[path.resolve()] = f"the {what}"


def _create(path: Path, files: ExitStack) -> TextIO:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return files.enter_context(path.open("w", encoding="utf-8", newline="\n"))
    except OSError as error:
        raise CavortError(f"{path}: the file cannot be written: {error.strerror}") from None


def _has_display(options: Options) -> bool:
    """Without one, a run that has an end of its own goes on unseen; any other is refused by the window."""
    from cavort.media.window import can_open

    if options.ticks is None and options.inputs is None:
        return True
    if not (found := can_open()):
        _notice("There is no display, so the game runs without a window.")
    return found


def _play_headless(run: _Run, options: Options) -> None:
    session = run.session
    open_ended = options.ticks is None and options.inputs is None
    last = DEFAULT_TICKS if open_ended else session.cues.length if options.ticks is None else options.ticks
    while session.world.tick < last and not run.over:
        run.tick()
        if open_ended and all(actor.ended for actor in session.world.actors):
            return
    if open_ended and not run.over:
        _notice(f"Stopped after {DEFAULT_TICKS} ticks; give --ticks or --inputs for another length.")


def _play_in_window(run: _Run, view: View, options: Options) -> None:
    from cavort.media.keyboard import Keyboard
    from cavort.media.keynames import KEY_NAMES
    from cavort.media.window import Window

    game = run.session.game
    keyboard = Keyboard({n: [k for k in keys if k in KEY_NAMES] for n, keys in bindings_for(game).items()})
    pacer = Pacer(game.settings.ticks_per_second)
    with Window(game.settings.title, game.settings.size, options.scale, options.fullscreen) as window:
        while not (window.closed or run.over):
            due = pacer.wait()
            for event in window.poll():
                keyboard.feed(event)
            for _ in range(due):
                if not run.over:
                    run.tick(keyboard.sample())
            window.show(view.draw())


def _notice(text: str) -> None:
    print(text, file=sys.stderr)
