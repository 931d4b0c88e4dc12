"""Triggers, actions and filters that a game writes in Python."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from cavort.base.diagnostics import Diagnostic, LoadError, Span
from cavort.model.declarations import Function, Role, declare
from cavort.model.maths import MachineError
from cavort.model.python_values import argument_converter, from_python
from cavort.model.types import BOOLEAN, NUMBER, STRING, UNKNOWN
from cavort.runtime.actor import Actor
from cavort.runtime.builtins.filters import PREFIX, set_filter
from cavort.runtime.filter_chain import Step

Decorated = TypeVar("Decorated", bound=Callable[..., Any])
_ROLE = "_cavort_role"
_FILTER = "_cavort_filter"


def trigger(function: Decorated) -> Decorated:
    """Let machines ask this function. It gets the actor first, has typed parameters, and changes nothing."""
    setattr(function, _ROLE, Role.TRIGGER)
    return function


def action(function: Decorated) -> Decorated:
    """Let machines run this function. It gets the actor first, and has typed parameters."""
    setattr(function, _ROLE, Role.ACTION)
    return function


def pixel_filter(function: Decorated) -> Decorated:
    """Let machines use this as `filter_NAME(...)`. It gets an RGBA array first, and returns one like it."""
    setattr(function, _FILTER, True)
    return action(function)


def is_marked(candidate: object) -> bool:
    return isinstance(getattr(candidate, _ROLE, None), Role)


def foreign_functions(marked: Iterable[Callable[..., Any]]) -> dict[str, Function]:
    functions, diagnostics = {}, []
    for each in marked:
        try:
            if not is_marked(each):
                raise TypeError("it lacks `@cavort.trigger` or `@cavort.action`")
            if hasattr(each, _FILTER):
                declared = _filter_action(each)
                functions[declared.name] = replace(declared, call=bridge(declared))
                continue
            declared = declare(each, getattr(each, _ROLE), name=each.__name__)
            if declared.returns == UNKNOWN:
                raise TypeError("its result needs a type that machines have")
            functions[declared.name] = replace(declared, call=bridge(declared), foreign=True)
        except (TypeError, NameError) as error:
            code = getattr(each, "__code__", None)
            span = Span(code.co_filename, code.co_firstlineno) if code else Span("<python>")
            name = getattr(each, "__name__", each)
            diagnostics.append(Diagnostic(span, "type", f"machines cannot call `{name}`: {error}"))
    if diagnostics:
        raise LoadError(diagnostics)
    return functions


def _filter_action(function: Callable[..., Any]) -> Function:
    """The action that puts a filter on an actor. It has the filter's parameters, less the pixels."""
    signature = inspect.signature(function)
    if not signature.parameters:
        raise TypeError("its first parameter must be the array of pixels")

    def put_on(actor: Actor, *values: object) -> None:
        set_filter(actor, Step(function.__name__, values, function))

    # The types of the pixels and the result are not read, so they may be imported for checkers only.
    _, *names = signature.parameters
    written = {name: hint for name, hint in inspect.get_annotations(function).items() if name in names}
    put_on.__annotations__ = written
    put_on.__dict__.update(__signature__=signature, __wrapped__=function)
    declared = declare(put_on, Role.ACTION, name=PREFIX + function.__name__)
    if {declared.more, *(each.type for each in declared.parameters)} - {None, NUMBER, BOOLEAN, STRING}:
        raise TypeError("a filter's results are kept, so its parameters must be float, int, bool or str")
    return declared


def bridge(function: Function) -> Callable[..., object]:
    """Converts values both ways, and tells the world whose code is running."""
    convert = argument_converter(function.call)

    def call(actor: Actor, *arguments: Any) -> object:
        try:
            given = convert(*arguments)
        except ValueError as error:
            raise MachineError(f"`{function.name}` {error}") from None
        sim = actor.sim
        sim.caller, sim.caller_may_change = actor, function.role is Role.ACTION
        try:
            value = function.call(actor, *given)
        except SystemExit:
            raise MachineError(f"`{function.name}` tried to end the program") from None
        finally:
            sim.caller = None
        try:
            return from_python(function.name, function.returns, value, sim) if function.returns else None
        except (TypeError, ValueError) as error:
            raise MachineError(f"the result of {error}") from None

    return call
