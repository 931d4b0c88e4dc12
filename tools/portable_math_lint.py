"""A mypy plugin that keeps `sum`, `pow` and `**` of floats out of the simulation. ruff cannot see types.

Their last bit depends on the platform or the version of Python. `math`'s own functions are banned by ruff, in
pyproject.toml, and the files that are exempt from that rule are exempt here too.
"""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path

from mypy.checker import TypeChecker
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.subtypes import is_proper_subtype
from mypy.types import FunctionLike

ROOT = Path(__file__).resolve().parent.parent
_RUFF = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["ruff"]["lint"]
_EXEMPT = [f"{ROOT.as_posix()}/{glob}" for glob, off in _RUFF["per-file-ignores"].items() if "TID251" in off]
_MESSAGE = "With floats, this differs between platforms; use `total` or `pow` of portable_math"


def _forbid(call: FunctionSigContext | MethodSigContext) -> FunctionLike:
    if not any(fnmatch(Path(call.api.path).resolve().as_posix(), glob) for glob in _EXEMPT):
        call.api.fail(_MESSAGE, call.context)
    return call.default_signature


def _check_sum(call: FunctionSigContext) -> FunctionLike:
    assert isinstance(call.api, TypeChecker)
    _, item = call.api.analyze_iterable_item_type(call.args[0][0])
    is_whole = is_proper_subtype(item, call.api.named_type("builtins.int"), ignore_promotions=True)
    return call.default_signature if is_whole else _forbid(call)


def _check_pow(call: FunctionSigContext) -> FunctionLike:
    has_modulus = len(call.args) > 2 and call.args[2]  # which only whole numbers can have
    return call.default_signature if has_modulus else _forbid(call)


class PortableMath(Plugin):
    def get_function_signature_hook(self, name: str) -> Callable[[FunctionSigContext], FunctionLike] | None:
        return {"builtins.sum": _check_sum, "builtins.pow": _check_pow}.get(name)

    def get_method_signature_hook(self, name: str) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _forbid if name in ("builtins.float.__pow__", "builtins.float.__rpow__") else None


def plugin(version: str) -> type[Plugin]:
    return PortableMath
