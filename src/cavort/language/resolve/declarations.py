"""A machine's variables, events and defs: its kits', then its bases', then its own."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from cavort.base.diagnostics import LoadError, Span, load_error
from cavort.language.resolve.calls import Calls
from cavort.language.resolve.commands import declare_command
from cavort.language.resolve.scope import MachineScope, ProgramScope, type_error
from cavort.language.syntax import CommandSyntax, Declaration, EventSyntax, Name, Slot
from cavort.model.declarations import Event, Parameter, Variable
from cavort.model.types import NUMBER, STRING, TEXT, UNKNOWN

# The engine reads these from any machine that has them.
_KNOWN_TYPES = {"controller": NUMBER, "sprite": STRING}


def declare_all(work: MachineScope, generations: Iterable[list[Declaration]]) -> None:
    """Fill in the model's declarations. A later generation overrides an earlier one."""
    model, project = work.model, work.project
    for kit in model.kits:
        model.variables.update({each.name: each for each in kit.variables})
        model.events.update({each.name: each for each in kit.events})
    slots: list[Slot] = []
    events: list[EventSyntax] = []
    commands: dict[str, CommandSyntax] = {}
    for declarations in generations:
        seen: dict[tuple[bool, str], Span] = {}
        for each in declarations:
            with project.collecting_errors():
                _once(seen, (isinstance(each, EventSyntax), each.name.text), each.name)
                if isinstance(each, Slot):
                    slots.append(each)
                elif isinstance(each, EventSyntax):
                    events.append(each)
                elif isinstance(each, CommandSyntax):
                    commands[each.name.text] = each
                else:
                    _distinct(each.parameters)
                    work.defs[each.name.text] = each
    _variables(work, slots)
    for command in commands.values():
        with project.collecting_errors():
            declare_command(work, command)
    for event in events:
        with project.collecting_errors():
            _event(work, event)
    for name, definition in work.defs.items():
        if name in model.variables:
            with project.collecting_errors():
                raise load_error(
                    definition.name.span, "duplicate", f"`{name}` is also a variable of this machine"
                )


def _once(seen: dict[tuple[bool, str], Span], key: tuple[bool, str], name: Name) -> None:
    if key in seen:
        where = f"line {seen[key].line}" if seen[key].file == name.span.file else str(seen[key])
        raise load_error(name.span, "duplicate", f"`{name.text}` is already declared, on {where}")
    seen[key] = name.span


def _distinct(parameters: list[Slot]) -> None:
    seen: dict[tuple[bool, str], Span] = {}
    for each in parameters:
        _once(seen, (False, each.name.text), each.name)


def _variables(work: MachineScope, slots: list[Slot]) -> None:
    variables = work.model.variables
    earlier = dict(variables)
    latest = {slot.name.text: slot for slot in slots}
    work.unsettled.update(latest)
    for slot in slots:
        name = slot.name.text
        work.start_line()
        new = Calls.settle(work, name, slot.name.span) if latest[name] is slot else Calls.declare(work, slot)
        assert new
        try:
            if name in earlier:
                _check_override(earlier[name], new, slot.name.span)
                # Text stays text, though this first value is a plain string.
                if earlier[name].type.holds(TEXT) and new.type != UNKNOWN:
                    new = replace(new, type=earlier[name].type)
                    variables |= {name: new} if latest[name] is slot else {}
            if not _KNOWN_TYPES.get(name, new.type).accepts(new.type):
                raise type_error(
                    slot.name.span, f"the engine reads `{name}`, so it must be {_KNOWN_TYPES[name]}"
                )
        except LoadError as error:
            work.project.diagnostics += error.diagnostics
            # Otherwise the base's rules would be blamed for the child's mistake.
            variables[name] = replace(new, kind="var", type=UNKNOWN)
        earlier[name] = new
    # Constants are worked out on demand, so put them back in written order.
    work.model.variables = {name: variables[name] for name in earlier}


def _check_override(old: Variable, new: Variable, span: Span) -> None:
    source = "its base machine" if old.span else "a kit"
    if old.kind != new.kind and (old.kind, new.kind) != ("const", "var"):
        raise type_error(span, f"`{new.name}` is declared with `{old.kind}` by {source}, and must stay so")
    if not old.type.accepts(new.type):
        raise type_error(span, f"`{new.name}` is {old.type} in {source}, and must stay so")


def _event(work: MachineScope, written: EventSyntax) -> None:
    values = [Calls.declare(work, slot) for slot in written.parameters]
    parameters = tuple(Parameter(each.name, each.type, each.default, required=False) for each in values)
    work.model.events[written.name.text] = Event(written.name.text, parameters, written.name.span)
    _distinct(written.parameters)


def share_events(project: ProgramScope) -> None:
    """One name is one message throughout a game, though a machine may leave off its last values."""
    everywhere = [event for model in project.models.values() for event in model.events.values()]
    kits = (each for model in project.models.values() for kit in model.kits for each in kit.includes)
    hideable = {id(event) for kit in kits for event in kit.events}
    for event in sorted(everywhere, key=lambda each: (id(each) in hideable, each.span is not None)):
        known = project.events.setdefault(event.name, event)
        pairs = zip(known.parameters, event.parameters, strict=False)
        if all(a.name == b.name and a.type.accepts(b.type) and b.type.accepts(a.type) for a, b in pairs):
            if len(event.parameters) > len(known.parameters):
                project.events[event.name] = event
        elif event.span:
            values = ", ".join(f"{each.name} ({each.type})" for each in known.parameters)
            message = f"`{event.name}` carries {values} in {known.span or 'a kit'}; it must be the same here"
            with project.collecting_errors():
                raise type_error(event.span, message)
