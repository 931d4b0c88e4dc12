"""A recording as an animated GIF, or as a test."""

from __future__ import annotations

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from cavort.base.diagnostics import CavortError
from cavort.formats.input_script.writer import literal
from cavort.runtime.actor import Actor
from cavort.session.history import History
from cavort.session.kit_hooks import SessionHooks, ask
from cavort.session.recording.recorder import Recorder
from cavort.session.renderer import Renderer

if TYPE_CHECKING:
    from PIL.Image import Image

# Browsers slow down frames of less than 20 ms, so a GIF cannot have 60 a second.
GIF_RATE = 30
# All frames are in memory at once, at a byte for each pixel.
MAX_GIF_PIXELS = 500_000_000
_EXPECT_EVERY = 300
_WATCHED = ("x", "y", "life")


class GifWriter:
    def __init__(self, renderer: Renderer, rate: int, ticks: int, scale: int) -> None:
        self._renderer, self._rate, self._scale = renderer, rate, scale
        self._every = max(round(rate / GIF_RATE), 1)
        self._frames: list[Image] = []
        self._ticks = 0
        assets = renderer.session.game.library.assets
        width, height = (side * assets.zoom for side in assets.view)
        if ticks <= 0:
            raise CavortError("There are no ticks to make a GIF of.")
        if ticks > (most := MAX_GIF_PIXELS // (width * height * scale * scale) * self._every):
            raise CavortError(
                f"A GIF of this size holds at most {most:,} ticks; choose some with --from and --ticks."
            )

    def after_tick(self) -> None:
        from PIL import Image

        from cavort.platform.backend import graphics

        if self._ticks % self._every == 0:
            canvas = self._renderer.draw()
            frame = Image.frombytes("RGB", canvas.size, graphics.to_bytes(canvas, "RGB")).quantize(
                256, dither=Image.Dither.NONE
            )
            self._frames.append(
                frame.resize([side * self._scale for side in frame.size], Image.Resampling.NEAREST)
            )
        self._ticks += 1

    def encode(self) -> bytes | None:
        if not self._frames:
            return None
        # Times are whole hundredths of a second. Rounding their sums keeps the pace.
        ends = [round(n * self._every * 100 / self._rate) * 10 for n in range(len(self._frames) + 1)]
        durations = [end - start for start, end in pairwise(ends)]
        encoded = io.BytesIO()
        self._frames[0].save(
            encoded, "GIF", save_all=True, append_images=self._frames[1:], duration=durations, loop=0
        )
        return encoded.getvalue()


class TestWriter:
    """The run's inputs, with `expect` lines for what came of them."""

    def __init__(self, history: History) -> None:
        self._history, self._text = history, io.StringIO()
        self._recorder = Recorder(self._text, history, None)
        self._expected_until = 0

    def after_tick(self) -> None:
        if self._history.tick % _EXPECT_EVERY == 0:
            self._expect()

    def encode(self) -> bytes:
        self._expect()
        return self._text.getvalue().encode()

    def _expect(self) -> None:
        world = self._history.world
        self._recorder.catch_up()
        if world.sim.faulted:
            self._recorder.finish()
        elif world.tick > self._expected_until:
            self._expected_until = world.tick
            self._recorder.finish()
            # No script can spell an infinite number, or some of the strings that Python gives.
            conditions = filter(self._history.session.holds, self._conditions())
            self._text.writelines(f"{world.tick - 1} expect {each}\n" for each in conditions)

    def _conditions(self) -> Iterator[str]:
        session = self._history.session
        machines, actors = session.game.library.machines, session.world.actors
        for actor in actors:
            name, model = actor.machine.name, actor.machine.model
            # A name means all its heirs, and of those only one.
            alone = sum(name in each.lineage for each in actors if each.machine in machines.values()) == 1
            if (
                (actor is session.first or model.inputs)
                and alone
                and (facts := list(_actor_conditions(actor)))
            ):
                yield f"{name}: {' and '.join(facts)}"
        for name, each in session.game.library.program.game.items():
            value = session.world.sim.values.get(name)
            if (
                each.kind == "var"
                and value != each.default
                and isinstance(value, float | bool | str | tuple | dict)
                and actors
            ):
                yield f"{actors[0].machine.name}: game.{name} == {literal(value)}"


def _actor_conditions(actor: Actor) -> Iterator[str]:
    variables = actor.machine.model.variables
    yield from (f"active({each.name})" for each in actor.resting_states() if each.parent)
    yield from ask(actor.machine.model.kits, SessionHooks.state_expectation, actor)
    for name in _WATCHED:
        if name in variables and type(value := actor[name]) in (int, float) and abs(value) < 1e12:
            yield f"{name} == {value}" if type(value) is int else f"round({name}, 2) == {round(value, 2)}"
