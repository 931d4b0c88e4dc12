"""The one offscreen OpenGL context of the process, on a thread of its own.

SDL draws the window with another context, and assumes that nobody else makes one current on its thread.
"""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from cavort.platform.backend import Surface, pixel_ops
from cavort.platform.render3d.message_pump import keep_pumping

if TYPE_CHECKING:
    from moderngl import Context, Framebuffer, Texture, VertexArray

Renderer = TypeVar("Renderer")

_VERSION = 330
_SQUARE = np.array([-1, -1, 1, -1, -1, 1, -1, 1, 1, -1, 1, 1], "f4")


class NoOpenGL(Exception):
    """Carries the cause, in one line."""


@cache
def _thread() -> ThreadPoolExecutor:
    thread = ThreadPoolExecutor(1, "opengl")
    if sys.platform == "win32":
        keep_pumping(thread, ctypes.WinDLL("user32"))
    return thread


@cache
def _context() -> Context:
    import moderngl

    # EGL needs no display, but only Linux has it.
    ways: list[dict[str, Any]] = [{"backend": "egl"}, {}] if sys.platform == "linux" else [{}]
    causes = []
    for way in ways:
        try:
            context = moderngl.create_context(_VERSION, standalone=True, **way)
        except Exception as error:  # glcontext raises plain Exceptions
            causes.append(_first_line(error))
        else:
            context.gc_mode = "context_gc"
            return context
    raise NoOpenGL(causes[0])


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


class Offscreen(Generic[Renderer]):
    """Makes a renderer when it is first needed. After one failure it tells `warn`, and stays off."""

    def __init__(self, make: Callable[[Context], Renderer], warn: Callable[[str], object]) -> None:
        self._make, self._warn = make, warn
        self._renderer: Renderer | None = None
        self.failed = False

    def ready(self) -> bool:
        return not self.failed and (self._renderer is not None or self.run(lambda _: None))

    def run(self, job: Callable[[Renderer], object]) -> bool:
        """Gives whether the job was done."""
        if not self.failed:
            try:
                _thread().submit(self._run, job).result()
            except NoOpenGL as error:
                self.failed = True
                self._warn(str(error))
        return not self.failed

    def _run(self, job: Callable[[Renderer], object]) -> None:
        try:
            import moderngl
        except ImportError as error:
            raise NoOpenGL(f"moderngl cannot be imported: {_first_line(error)}") from None
        try:
            context = _context()
            context.gc()
            if self._renderer is None:
                self._renderer = self._make(context)
            job(self._renderer)
        except moderngl.Error as error:  # a driver that refuses a shader, or a picture of this size
            raise NoOpenGL(_first_line(error)) from None


class Pass:
    """A shader with what it draws. Its file has both stages, between `#ifdef VERTEX` and `#else`."""

    def __init__(self, context: Context, *names: str, corners: bytes | None = None, **defines: int) -> None:
        """`corners` are triangles of three floats a corner; without them it draws a square from -1 to 1."""
        folder = files(__package__) / "shaders"
        source = "\n".join((folder / f"{name}.glsl").read_text("utf-8") for name in names)
        head = f"#version {_VERSION} core\n" + "".join(f"#define {k} {v}\n" for k, v in defines.items())
        self.program = context.program(f"{head}#define VERTEX\n{source}", head + source)
        self._context, self._corners = context, corners
        self._known = set(self.program)
        self._shape: VertexArray | None = None

    def set(self, **uniforms: object) -> None:
        # Drivers drop the uniforms that a shader does not use.
        for name in uniforms.keys() & self._known:
            uniform: Any = self.program[name]
            if isinstance(value := uniforms[name], np.ndarray):
                uniform.write(value.astype("f4").tobytes())
            else:
                uniform.value = value

    def draw(self, **uniforms: object) -> None:
        if self._shape is None:
            corners = self._context.buffer(self._corners or _SQUARE.tobytes())
            self._shape = self._context.vertex_array(self.program, corners, "corner")
        self.set(**uniforms)
        self._shape.render()


def baked(context: Context, side: int, *names: str) -> Texture:
    """A square texture that a shader paints once."""
    texture = context.texture((side, side), 4)
    context.framebuffer(texture).use()
    context.enable_only(context.NOTHING)
    Pass(context, *names).draw()
    return texture


def read_onto(frame: Framebuffer, surface: Surface) -> None:
    """Shaders draw upside down and in blue, green and red, so that this is a plain copy."""
    frame.read_into(pixel_ops.memory(surface), components=4)
