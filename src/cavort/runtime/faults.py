"""Run-time faults, told in the terms of the user's files."""

from __future__ import annotations

import linecache
from types import TracebackType

from cavort.base.diagnostics import CavortError, Span
from cavort.compiler.unit import span_of
from cavort.model.maths import UNPACKING, MachineError, cause_of
from cavort.runtime.actor import Actor


class Fault(CavortError):
    """A machine or a kit could not go on. The exception behind it is its `__cause__`."""

    def __init__(self, cause: str, span: Span, actor: Actor | None, tick: int, origin: str = "") -> None:
        self.file, self.line, self.actor, self.tick = span.file, span.line, actor, tick
        self.state = actor.state if actor else ""
        who = f"actor {actor.id} ({actor.machine.name}), {_whereabouts(actor)}, " if actor else ""
        lines = (f"{span}: fault: {cause}", span.excerpt(), origin, f"  {who}on tick {tick}")
        super().__init__("\n".join(filter(None, lines)))


def _whereabouts(actor: Actor) -> str:
    # While an arrow's actions run, the state that it left has exited, and only those around it are active.
    resting = actor.resting_states()
    if actor.state and any(each.children and each.name in actor.state.split("+") for each in resting):
        return "between two states"
    return f"in state {actor.state or '(none yet)'}"


class ActorError(MachineError):
    """A kit cannot go on with an actor, though no line of its machine is running."""

    def __init__(self, actor: Actor, message: str) -> None:
        super().__init__(message)
        self.actor = actor


class QueueFullError(MachineError):
    """It can also come once the machines have run, from a kit's event or one that reaches a newcomer."""

    def __init__(self, actor: Actor, message: str) -> None:
        super().__init__(message)
        self.actor = actor


def _at_actor(error: ActorError | QueueFullError, tick: int) -> Fault:
    where = next(iter(error.actor.resting_states()), error.actor.machine.model)
    return Fault(str(error), where.span, error.actor, tick)


def as_fault(error: Exception, tick: int) -> Fault | None:
    """The fault that an exception is, or None if no machine was running: then it is the engine's own."""
    if isinstance(error, ActorError):
        return _at_actor(error, tick)
    span, actor, users = None, None, list[TracebackType]()
    trace = error.__traceback__
    while trace:
        if (found := span_of(trace)) and isinstance(trace.tb_frame.f_locals.get("a"), Actor):
            span, actor, users = found, trace.tb_frame.f_locals["a"], []
        elif _is_users(trace) and (not users or _file(trace) == _file(users[0])):
            users.append(trace)
        trace = trace.tb_next
    if span is None or actor is None:
        if isinstance(error, QueueFullError) and not users:
            return _at_actor(error, tick)
        return _kit_fault(error, users, tick)
    origin = f"  raised at {_file(users[-1])}:{users[-1].tb_lineno}" if users else ""
    return Fault(cause_of(error) if users else _own_cause(error), span, actor, tick, origin)


def _kit_fault(error: Exception, users: list[TracebackType], tick: int) -> Fault | None:
    """The fault of a user's kit in one of its phases, at its own line."""
    if not users:
        return None
    # The innermost function that has an actor at hand tells whom the kit was working on.
    held = (value for each in reversed(users) for value in each.tb_frame.f_locals.values())
    actor = next((each for each in held if isinstance(each, Actor)), None)
    return Fault(cause_of(error), python_span(_file(users[-1]), users[-1].tb_lineno), actor, tick)


def python_span(file: str, line: int) -> Span:
    """A line of a Python file as it is now, less its indentation."""
    linecache.checkcache(file)
    text = linecache.getline(file, line).rstrip()
    return Span(file, line, len(text) - len(text.lstrip()) + 1, len(text.lstrip()), text)


def _own_cause(error: Exception) -> str:
    if isinstance(error, AttributeError) and (error.name or "").startswith("o_"):
        name = str(error.name).removeprefix("o_")
        if error.obj is None:
            return f"the actor before `.{name}` is none; test it first, as in `target and target.{name} > 0`"
        return f"`{error.obj!r}` is not a kind of actor that has `{name}`; test it first with `is`"
    if isinstance(error, ValueError) and not isinstance(error, MachineError):
        return UNPACKING if "to unpack" in str(error) else "a number has grown too large to work with"
    return cause_of(error)


def _file(trace: TracebackType) -> str:
    return trace.tb_frame.f_code.co_filename


def _is_users(trace: TracebackType) -> bool:
    # By module and not by file, since in a packed game the engine's files have no place on the disk.
    module = str(trace.tb_frame.f_globals.get("__name__"))
    return not (module.startswith("cavort.") or _file(trace).startswith("<frozen"))
