"""The game's own modules: finding them as `import` would, and parsing them."""

from __future__ import annotations

import ast
import sys
import warnings
from pathlib import Path

from cavort.base.diagnostics import Span, load_error
from cavort.project.static_python.symbols import Module


def find_module(folder: Path, name: str) -> Module | None:
    """The module or package in `folder` that the last part of a dotted name means."""
    package = folder / name.rpartition(".")[2]
    if (package / "__init__.py").is_file():
        return Module(name, package / "__init__.py", package)
    if (file := package.with_name(f"{package.name}.py")).is_file():
        return Module(name, file)
    # A plain folder, which may hold only art, gives way to any real package.
    if package.is_dir() and name not in ("cavort", *sys.stdlib_module_names):
        return Module(name, None, package)
    return None


def parse(source: str | bytes, file: Path) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            # Only the compiler finds mistakes such as a `return` outside a function. Its code is dropped.
            compile(source, str(file), "exec", dont_inherit=True)
            return ast.parse(source)
    except SyntaxError as error:
        span = Span(str(file), error.lineno or 0, max(error.offset or 1, 1), 1, (error.text or "").rstrip())
        raise load_error(span, "syntax", error.msg) from None
    except ValueError as error:  # a null byte
        raise load_error(Span(str(file)), "syntax", str(error)) from None
