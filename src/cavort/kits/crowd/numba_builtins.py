"""For each function that generated code calls, one that numba can compile and that gives the same bits.

Where a replacement cannot be sure of that, or the original would fail, it raises. That member's tick is then
run as Python, which gives the exact result or the exact fault.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core.cgutils import alloca_once
from numba.extending import intrinsic, register_jitable

from cavort.kits.crowd import spatial_grid
from cavort.model import easing, maths, portable_math, random

# Nothing here allocates, and counting references to arrays would cost more than a tick.
OPTIONS = {"_nrt": False}
_ORIGINALS = {each.name: each.call for each in maths.FUNCTIONS}
_POWERS_OF_TEN = np.array([float(10**digits) for digits in range(23)])  # all that a float holds exactly
NUMBA_VERSIONS: dict[object, Callable[..., Any]] = {}


def _jitable(function: Callable[..., Any]) -> Callable[..., Any]:
    register_jitable(forceinline=True, **OPTIONS)(function)
    return function


def _replaces(original: object) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return lambda replacement: NUMBA_VERSIONS.setdefault(original, _jitable(replacement))


def _fused(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c, rounded once."""
    signature = types.float64(types.float64, types.float64, types.float64)
    return signature, lambda context, builder, signature, values: builder.fma(*values)


def blank(kinds: Mapping[str, str]) -> Any:
    """A record on the stack, which the compiler can keep in registers."""
    record = from_dtype(np.dtype(list(kinds.items()), align=True))

    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        room = alloca_once(builder, ir.ArrayType(ir.IntType(64), record.size // 8))
        return builder.bitcast(room, context.get_value_type(record))

    return intrinsic(lambda _: (record(), write))


_fma = intrinsic(_fused)


@_jitable
def _finite(value: float) -> Any:
    if not math.isfinite(value):
        raise ArithmeticError
    return value


@_jitable
def _mix(bits: Any) -> Any:
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58_476D_1CE4_E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D0_49BB_1331_11EB)
    return bits ^ bits >> np.uint64(31)


@_replaces(random.roll)
def _roll(key: int, actor: int, tick: float, site: int) -> Any:
    who = _mix(np.uint64(key) + (np.uint64(actor) << np.uint64(32)) + np.uint64(site))
    bits = _mix(who + np.uint64(np.int64(tick)) * np.uint64(0x9E37_79B9_7F4A_7C15))
    return np.int64(bits >> np.uint64(11)) * random.UNIT


@_replaces(_ORIGINALS["round"])
def _round(value: float, digits: float) -> Any:
    if not abs(digits) < len(_POWERS_OF_TEN):
        raise ArithmeticError
    scale = _POWERS_OF_TEN[int(abs(digits))]
    scaled = value * scale if digits >= 0.0 else value / scale
    if not abs(scaled) < 1e15:
        raise ArithmeticError
    whole = np.rint(scaled)
    # What looks like a half may be a little more or less.
    error = _fma(value, scale, -scaled) if digits >= 0.0 else _fma(-scaled, scale, value)
    if abs(scaled - whole) == 0.5 and error != 0.0:
        whole = np.ceil(scaled) if error > 0.0 else np.floor(scaled)
    return whole / scale if digits >= 0.0 else whole * scale


@_replaces(_ORIGINALS["approach"])
def _approach(value: float, goal: float, step: float) -> float:
    if value < goal:
        return goal if goal < value + step else value + step
    return goal if goal > value - step else value - step


@_jitable
def _leave_to_python(angle: float) -> tuple[int, float, float]:
    if angle == angle:
        raise ArithmeticError  # an angle so large needs whole numbers of any size
    return 0, angle, angle


def _portable_math() -> dict[str, Any]:
    """Its very code, but with arrays for tables, which numba reads faster than tuples."""
    names = dict(vars(portable_math), reduce_large_angle=_leave_to_python)
    for name, each in vars(portable_math).items():
        if isinstance(each, tuple):
            names[name] = np.array(each)
        elif isinstance(each, FunctionType) and each.__module__ == portable_math.__name__:
            NUMBA_VERSIONS[each] = names[name] = _jitable(FunctionType(each.__code__, names))
    return names


def _easing() -> None:
    """Its very code too, but calling the versions above."""
    names = {name: _PORTABLE.get(name, each) for name, each in vars(easing).items()}
    for name in ("_ease_in", "_ease"):
        # Not inlined, so that they are compiled once for all curves.
        names[name] = register_jitable(**OPTIONS)(FunctionType(names[name].__code__, names))
    for each in easing.CURVES.values():
        copy = FunctionType(each.__code__, names, each.__name__, None, each.__closure__)
        copy.__qualname__ = each.__name__  # it becomes a symbol, which no other curve may share
        NUMBA_VERSIONS[each] = _jitable(copy)


_PORTABLE = _portable_math()
_easing()
_exp, _log, _pow = map(_PORTABLE.__getitem__, ("exp", "log", "pow"))
_SHORT: dict[object, Callable[..., Any]] = {
    # Unsigned, so that no array is tested for an index that counts from its end.
    range: lambda first, last: range(np.uint64(first), np.uint64(last)),
    maths.power: lambda base, exponent: _finite(_pow(base, exponent)),
    min: lambda a, b: b if b < a else a,
    max: lambda a, b: b if b > a else a,
    portable_math.exp: lambda value: _finite(_exp(value)),
    _ORIGINALS["floor"]: lambda value: np.floor(_finite(value)),
    _ORIGINALS["ceil"]: lambda value: np.ceil(_finite(value)),
    _ORIGINALS["sqrt"]: lambda value: _finite(math.sqrt(value)),
    _ORIGINALS["log"]: lambda value: _log(value),
}
NUMBA_VERSIONS |= {original: _jitable(replacement) for original, replacement in _SHORT.items()}

# These can be compiled as they are.
_SMALL: list[Any] = [
    _ORIGINALS["sign"],
    _ORIGINALS["clamp"],
    _ORIGINALS["lerp"],
    spatial_grid.somebody,
    spatial_grid.cell,
]
for _each in (
    *_SMALL,
    spatial_grid.distance_to,
    spatial_grid.scan,
    spatial_grid.count_near,
    spatial_grid.nearest,
):
    register_jitable(forceinline=_each in _SMALL, **OPTIONS)(_each)
