"""Runs a chain of filters over an RGBA array."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np

from cavort.assets.level import Color
from cavort.base.diagnostics import CavortError
from cavort.filters import hsv
from cavort.filters.hsv import Pixels
from cavort.runtime.filter_chain import Chain, Step

_LEVELS = np.arange(256)


def run(original: Pixels, chain: Chain) -> Pixels:
    pixels = np.array(original, order="C")
    for in_hsv, steps in groupby(chain, lambda step: step.name in hsv.NAMES and step.function is None):
        if in_hsv:
            hsv.adjust(pixels, list(steps))
            continue
        for step in steps:
            if step.function is None:
                _IN_PLACE[step.name](pixels, *step.values)
            else:
                pixels = _own(pixels, step, step.function)
    return pixels


def _gray(pixels: Pixels) -> None:
    pixels[..., :3] = ((pixels[..., 0].astype(np.uint16) + pixels[..., 1] + pixels[..., 2]) // 3)[..., None]


def _checker(pixels: Pixels) -> None:
    pixels[::2, ::2, 3] = pixels[1::2, 1::2, 3] = 0


def _fade(pixels: Pixels, step: float) -> None:
    drop = np.rint(np.arange(len(pixels)) * step).clip(0, 255).astype(np.uint8)
    pixels[..., 3] -= np.minimum(pixels[..., 3], drop[:, None])


def _mix(plane: Pixels, level: int, share: float) -> None:
    plane[...] = (_LEVELS + (level - _LEVELS) * share + 0.5).astype(np.uint8)[plane]


def _opacity(pixels: Pixels, share: float) -> None:
    _mix(pixels[..., 3], 0, 1.0 - share)


def _tint(pixels: Pixels, color: tuple[int, int, int], share: float) -> None:
    for channel, level in enumerate(color):
        _mix(pixels[..., channel], level, share)


def _swap(pixels: Pixels, *pairs: tuple[tuple[int, int, int], Color]) -> None:
    before = pixels.view("<u4")[..., 0] & 0xFFFFFF
    for old, new in pairs:
        found = before == int.from_bytes(bytes(old), "little")
        pixels[found, :3] = new[:3]
        pixels[found, 3] = (pixels[found, 3].astype(np.uint16) * new[3] + 127) // 255


def _own(pixels: Pixels, step: Step, function: Callable[..., Any]) -> Pixels:
    code, shape = getattr(function, "__code__", None), pixels.shape
    file, line = (code.co_filename, code.co_firstlineno) if code else ("<python>", 1)
    try:
        result = function(pixels, *step.values)
    except (Exception, SystemExit) as error:
        lines = [each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == file]
        cause = f"raised {type(error).__name__}: {error}"
        raise CavortError(f"{file}:{[line, *lines][-1]}: error: the filter `{step.name}` {cause}") from error
    if isinstance(result, np.ndarray) and result.dtype == np.uint8 and result.shape == shape:
        # The function may keep its array, and later steps work in place.
        return np.array(result, order="C")
    wrong = f"{result.dtype} of shape {result.shape}" if isinstance(result, np.ndarray) else _kind(result)
    rule = f"must return a uint8 array of shape {shape}, not {wrong}"
    raise CavortError(f"{file}:{line}: error: the filter `{step.name}` {rule}")


def _kind(result: object) -> str:
    return "None" if result is None else type(result).__name__


_IN_PLACE: dict[str, Callable[..., None]] = {
    "gray": _gray,
    "checker": _checker,
    "fade": _fade,
    "opacity": _opacity,
    "tint": _tint,
    "swap": _swap,
}
