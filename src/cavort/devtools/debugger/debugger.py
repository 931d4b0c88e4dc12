"""The driver that pauses, steps, rewinds and reloads. `driver.py` puts it in a window."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING

from cavort.base.diagnostics import CavortError
from cavort.devtools.debugger import picking
from cavort.devtools.debugger.ghost import Ghost
from cavort.devtools.debugger.state_history import StateHistory
from cavort.project.loading import Game
from cavort.runtime.actor import Actor
from cavort.runtime.draw_commands import DrawCommand
from cavort.runtime.faults import Fault
from cavort.runtime.simulation import Effect
from cavort.session.driver import Driver
from cavort.session.reporter import Reporter, warn
from cavort.session.rewind import RewindBuffer
from cavort.session.saves.saver import Saver
from cavort.session.script_player import TickInput
from cavort.session.session import Session

if TYPE_CHECKING:
    from cavort.devtools.explain.why import Line

SPEEDS = (1.0, 0.5, 0.25, 0.1)
TIMELINE_TICKS = 360
# F5 replays so many ticks, and starts at least LEAD_IN_TICKS before the tick that is shown.
MIN_REPLAY_TICKS, MAX_REPLAY_TICKS, LEAD_IN_TICKS = 240, 3600, 60
_MESSAGE_FRAMES = 180


class Debugger(Driver):
    def __init__(
        self,
        session: Session,
        reporter: Reporter,
        saver: Saver | None = None,
        max_ticks: int | None = None,
        shown: bool = False,
    ) -> None:
        self.rewind_buffer = RewindBuffer(session)
        super().__init__(self.rewind_buffer, reporter, saver, max_ticks)
        self.state_history = StateHistory(self.rewind_buffer)
        self.shown, self.paused, self.speed = shown, False, 1.0
        self.catches_faults = shown  # a fault then pauses the game, and does not end it
        self.asked_state: str | None = None  # why it was, or was not, entered
        self.breakpoints: set[tuple[str, str]] = set()
        self.unfolded: dict[tuple[str, ...], int] = {}  # how many items of each collection are listed
        self.error = ""  # it stays until it is fixed
        self.message, self._message_frames = "", 0
        self.timeline_start = 0
        self._selected_id = 0
        self._ticks_due = 0.0
        self._stop_at: int | None = None
        self._ghost: Ghost | None = None
        self._replay_from: int | None = None
        self._explanation: tuple[object, list[Line]] = None, []

    @property
    def tick(self) -> int:
        """The tick whose end is on the screen."""
        return self.rewind_buffer.tick - 1

    @property
    def actor(self) -> Actor | None:
        world = self.rewind_buffer.world
        return picking.by_id(world, self._selected_id) or picking.default_actor(world)

    def show_message(self, message: str) -> None:
        self.message, self._message_frames = message, _MESSAGE_FRAMES

    def run_ticks(self, due: int, sample: Callable[[], TickInput]) -> list[Effect]:
        """Run the ticks that are due, if any."""
        self._message_frames -= 1
        self.message = self.message if self._message_frames > 0 else ""
        self._ticks_due = 0.0 if self.paused else self._ticks_due + due * self.speed
        effects: list[Effect] = []
        while self._ticks_due >= 1.0 and not (self.paused or self.over):
            self._ticks_due -= 1.0
            effects += self._run_watched_tick(sample())
        if self.shown and not self.timeline_start <= self.tick < self.timeline_start + TIMELINE_TICKS:
            self._scroll_timeline()
        return effects

    def _run_watched_tick(self, tick_input: TickInput | None) -> list[Effect]:
        """Under the latest edits, and stopping at breakpoints."""
        rewind_buffer, tick = self.rewind_buffer, self.rewind_buffer.tick
        self._explanation = None, []  # the same tick may come again, under other rules or with other inputs
        if tick >= rewind_buffer.log.length:
            self._ghost = self._replay_from = None
        if self.live:
            self._apply_edits()
        with self.state_history.observing() if self.shown or self.breakpoints else nullcontext():
            effects = self.run_tick(tick_input)
        if self.breakpoints and (hit := self.breakpoints & self.state_history.records[tick].entered):
            self._stop_at_breakpoint(*min(hit))
        elif rewind_buffer.tick == self._stop_at:
            self.pause()
        return effects

    def _stop_at_breakpoint(self, machine: str, state: str) -> None:
        self.show_message(f"Stopped: {machine} entered {state}")
        self.asked_state = state
        changes = self.state_history.records[self.tick].changes
        actors = filter(None, (picking.by_id(self.session.world, each.actor) for each in changes))
        self._selected_id = next(
            (each.id for each in actors if each.machine.name == machine), self._selected_id
        )
        self.pause()

    def run_tick(self, live: TickInput | None = None) -> list[Effect]:
        """A tick that has been run before is only shown again, and is not confirmed twice."""
        rewind_buffer = self.rewind_buffer
        if rewind_buffer.tick < rewind_buffer.log.length:
            return rewind_buffer.step()
        if self.saver:  # a new tick starts from the player's saved values, whichever past has led to it
            self.saver.follow(self.session.game)
            self._values |= self.saver.restore(self.session.world.sim.values)
            self.saver.resume_slots(self.session.world.sim.saves.slots)
        rewind_buffer.last_tried = rewind_buffer.tick
        effects = super().run_tick(live)
        rewind_buffer.after_tick()
        return effects

    def _cut(self) -> None:
        """Go on from the present tick, as if no later one had been."""
        self.rewind_buffer.cut()
        self.reporter.cut(self.rewind_buffer.tick)

    def _scroll_timeline(self) -> None:
        ahead = TIMELINE_TICKS // 2 if self.paused else TIMELINE_TICKS * 2 // 3
        self.timeline_start = max(
            min(self.tick + ahead, self.rewind_buffer.end + (0 if self.paused else ahead))
            - TIMELINE_TICKS
            + 1,
            0,
        )
        self.state_history.ensure(self.timeline_start, self.timeline_start + TIMELINE_TICKS)

    def pause(self) -> None:
        was_shown, self._stop_at = self.shown, None
        self.shown = self.paused = self.catches_faults = True
        if not was_shown:
            self._scroll_timeline()

    def toggle(self) -> None:
        """Open it, paused; or close it, and play on from the present tick."""
        if not self.shown:
            self.pause()
            return
        self.shown, self.speed = False, 1.0
        if self.rewind_buffer.tick < self.rewind_buffer.log.length and not self.session.scripted:
            self.take_over()
        self.paused, self._stop_at = False, None

    def toggle_pause(self) -> None:
        """Ticks that have been run before are played as they were, and it pauses after the last."""
        if not self.paused:
            self.pause()
            return
        self.paused, self._stop_at = False, None if self.live else self.rewind_buffer.end

    def stop_at_end(self) -> None:
        self.catches_faults, self._stop_at = True, self.rewind_buffer.end

    def take_over(self) -> None:
        self._cut()
        self.state_history.forget_from(self.rewind_buffer.tick)
        self.paused, self._stop_at = False, None

    def slow_down(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def go_to(self, tick: int) -> None:
        """Show the end of that tick."""
        self.pause()
        goal = min(max(tick + 1, 1), self.rewind_buffer.end)
        self.rewind_buffer.seek(min(goal, self.rewind_buffer.log.length))
        while self.rewind_buffer.tick < goal and not self.over:
            self.run_tick()
        self.state_history.ensure(self.timeline_start, self.timeline_start + TIMELINE_TICKS)

    def step(self, ticks: int, tick_input: TickInput | None = None) -> None:
        """At the end, a step forward is a new tick with these inputs."""
        if ticks > 0 and self.live:
            self.pause()
            self._run_watched_tick(tick_input)
        else:
            self.go_to(self.tick + ticks)

    def select(self, actor: Actor | None) -> None:
        if actor and actor is not self.actor:
            self._selected_id, self.asked_state = actor.id, None

    def toggle_breakpoint(self, state: str) -> None:
        if actor := self.actor:
            self.breakpoints ^= {(actor.machine.name, state)}

    def explanation(self) -> list[Line]:
        from cavort.devtools.explain.why import Line, why  # not before the first frame

        actor, here = self.actor, self.rewind_buffer.tick
        if not (actor and self.paused and here):
            return []
        if self.asked_state not in dict(picking.state_names(actor)):
            self.asked_state = None
        asked = self.state_history.records.get(self.tick), self.tick, actor.id, self.asked_state
        if asked != self._explanation[0]:
            try:
                self._explanation = asked, why(self.rewind_buffer, self.tick, actor.id, self.asked_state)
            except CavortError as error:
                self._explanation = asked, [Line(str(error), "note", None)]
            self.rewind_buffer.seek(here)
        return self._explanation[1]

    def fail(self, error: CavortError) -> None:
        """Go back to before the tick that failed, where the mistake can be fixed."""
        self.error, rewind_buffer = str(error), self.rewind_buffer
        if rewind_buffer.world.sim.faulted:
            rewind_buffer.seek(failed := rewind_buffer.last_tried)
            self.state_history.forget_from(failed)
            if (
                failed == rewind_buffer.log.length - 1
            ):  # later inputs are kept, to be played again once it is fixed
                self._cut()
        self.pause()

    def reload(self, loaded: Game | CavortError) -> None:
        if isinstance(loaded, CavortError):
            self.error = f"{loaded}\nThe old version plays on."
            warn(str(loaded))
            return
        self.game, self.error, self.catches_faults = loaded, "", True
        self.show_message("Reloaded. F5 plays the last seconds again under the new rules.")
        if self.rewind_buffer.tick >= self.rewind_buffer.log.length:
            self._apply_edits()

    def _apply_edits(self) -> None:
        if self.session.game is not self.game:
            try:
                self._migrate()
            except CavortError as error:
                self.game = self.session.game
                self.reload(error)

    def _migrate(self) -> None:
        from cavort.devtools.hot_reload.migrate import migrate

        session, saver, saved = self.session, self.saver, {}
        slots = session.world.sim.saves.slots
        if saver:
            saver.follow(self.game)
            saved = saver.values
            if self.game.settings.id.lower() != session.game.settings.id.lower():
                slots = saver.slots
        if saver and self.live:
            saver.restore(session.world.sim.values)
            saver.resume_slots(slots)
        else:  # the past is played again from the values that it had
            had = {name: each.type for name, each in session.game.library.program.game.items() if each.saved}
            declared = self.game.library.program.game
            saved = {name: each for name, each in saved.items() if had.get(name) != declared[name].type}
        self.rewind_buffer.adopt(migrate(session, self.game, saved, slots))
        if saver and self.live:
            self._save(saver)

    def replay_recent(self) -> None:
        """The same inputs under the latest rules, beside a ghost of what they did before."""
        rewind_buffer, end = self.rewind_buffer, self.rewind_buffer.log.length
        if self._replay_from is None or rewind_buffer.tick < self._replay_from:
            self._replay_from = max(
                min(rewind_buffer.tick - LEAD_IN_TICKS, end - MIN_REPLAY_TICKS), end - MAX_REPLAY_TICKS, 0
            )
        start, ghost = self._replay_from, Ghost(actor.id if (actor := self.actor) else 0)
        rewind_buffer.seek(start)
        with suppress(Fault):  # the old path ends there
            while rewind_buffer.tick < end:
                rewind_buffer.step()
                ghost.note(self.tick, picking.by_id(rewind_buffer.world, ghost.actor))
        rewind_buffer.seek(start)
        if rewind_buffer.session.game is not self.game:
            self._apply_edits()
            self.state_history.forget_from(start)
        self.catches_faults, self.paused, self._ghost, self._stop_at = (
            True,
            False,
            ghost,
            end if end > start else None,
        )
        self.show_message("The same inputs again. The ghost is how it went before.")

    def ghost(self) -> Iterator[DrawCommand]:
        if self._ghost and (actor := picking.by_id(self.rewind_buffer.world, self._ghost.actor)):
            yield from self._ghost.items(self.tick, actor)
