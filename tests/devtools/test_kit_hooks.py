"""A hook is found by its name, so a misspelt one would silently never be called."""

import inspect

import pytest

from cavort.analysis.kit_hooks import CheckHooks
from cavort.devtools.explain.kit_hooks import ExplainHooks
from cavort.devtools.testing.kit_hooks import CoverageHooks, MonkeyHooks
from cavort.features import builtin_kits
from cavort.model.declarations import Kit, hooks


def parameters(functions):
    return {
        (name, *inspect.signature(each).parameters) for name, each in functions if not name.startswith("_")
    }


@pytest.mark.parametrize(
    ("name", "protocol"),
    [("explain", ExplainHooks), ("monkey", MonkeyHooks), ("coverage", CoverageHooks), ("checks", CheckHooks)],
)
def test_the_kits_define_just_the_hooks_that_the_tool_asks_for(name, protocol):
    kits = list(builtin_kits().values())
    if name != "checks":  # M.U.G.E.N's files are checked by its front end
        kits.append(Kit("mugen", package="cavort.mugen"))
    defined = parameters(
        (key, each)
        for module in hooks(kits, name)
        for key, each in inspect.getmembers(module, inspect.isfunction)
        if each.__module__ == module.__name__ or key in getattr(module, "__all__", ())
    )
    assert defined == parameters(inspect.getmembers(protocol, inspect.isfunction))
