"""The debugger in a window: its keys, its overlay, and hot reload."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

from cavort.base.diagnostics import CavortError, LoadError
from cavort.devtools.debugger.commands import run_command
from cavort.devtools.debugger.debugger import Debugger
from cavort.devtools.debugger.ui.overlay import Overlay
from cavort.devtools.debugger.view_model import view_state_of
from cavort.devtools.hot_reload.watcher import Watcher
from cavort.model.kit_hooks import ask_kits
from cavort.platform.window import Window
from cavort.project.game_ref import GameRef
from cavort.project.loading import Game
from cavort.runtime.faults import Fault
from cavort.session.renderer import Renderer
from cavort.session.reporter import warn
from cavort.session.script_player import TickInput

if TYPE_CHECKING:
    from cavort.platform.input.events import Event


class DebugDriver(Debugger):
    _watcher: Watcher | None = None
    _shown_game: Game | None = None
    _kit_warnings: Sequence[str] = ()
    _drawing_error = ""

    def watch(self, game_ref: GameRef, stack: ExitStack) -> None:
        """Reload the game whenever its files change, until `stack` closes."""
        self._watcher = stack.enter_context(Watcher(game_ref, self.game))

    def attach(self, window: Window) -> None:
        self._overlay = Overlay(window)

    def handle_event(self, event: Event, sample: Callable[[], TickInput]) -> bool:
        commands = self._overlay.take(event, self.shown, self.paused)
        for command in commands or ():
            run_command(self, command, sample)
        return commands is not None

    def begin_frame(self, sample: Callable[[], TickInput]) -> None:
        for command in self._overlay.pending(self.paused):
            run_command(self, command, sample)
        if self._watcher and (loaded := self._watcher.poll(patience=0.1)):
            self.reload(loaded)

    def locate(self, point: tuple[float, float]) -> tuple[float, float]:
        return self._overlay.locate(point, self.session.game.settings.size)

    def show(self, renderer: Renderer) -> None:
        self._show_kit_warnings()
        renderer.debug, picture, error = self.shown, None, ""
        try:
            picture = renderer.draw(self.ghost())
        except LoadError as failure:  # pictures are read when first drawn, and may have been saved since
            if not self.catches_faults:
                raise
            if (error := str(failure)) != self._drawing_error:
                warn(error)
            self.pause()
        self._drawing_error = error
        self._overlay.show(
            picture, view_state_of(self) if self.shown else None, self.error or error, self.message
        )

    def recover(self, error: CavortError) -> bool:
        if not (self.catches_faults and (isinstance(error, Fault) or self.session.world.sim.faulted)):
            return False
        if str(error) != self.error:
            warn(self.reporter.describe_fault(self.history, error))
        self.fail(error)
        self._overlay.show(None, view_state_of(self), self.error, "")
        return True

    def _show_kit_warnings(self) -> None:
        if (game := self.session.game) is not self._shown_game:
            warnings = ask_kits(game.library.program.kits, "debugger", "warning", game.library.program)
            if new := [each for each in warnings if each not in self._kit_warnings]:
                self.show_message("\n".join(new))
            self._shown_game, self._kit_warnings = game, warnings
