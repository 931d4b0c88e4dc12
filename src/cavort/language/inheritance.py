"""`extends`: a child's text laid over its base's, before any name is looked up.

So a base's rules use the child's constants, defs and states.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from cavort.base.diagnostics import Diagnostic, did_you_mean
from cavort.language.syntax import MachineSyntax, StateSyntax
from cavort.model.limits import MAX_EXTENDS_DEPTH, MAX_NESTING


@dataclass(slots=True)
class Merged:
    body: StateSyntax
    family: list[MachineSyntax]  # the machine first, then its base...


def merge(
    machine: MachineSyntax, machines: Mapping[str, MachineSyntax], diagnostics: list[Diagnostic]
) -> Merged | None:
    """The machine with all that it inherits, or None if a base is missing."""
    family = [machine]
    while base := family[-1].base:
        if base.text not in machines:
            return None
        if any(machines[base.text] is member for member in family):
            diagnostics.append(Diagnostic(base.span, "loop", f"`{base.text}` ends up extending itself"))
            return None
        if len(family) > MAX_EXTENDS_DEPTH:
            message = f"the chain of `extends` is longer than the limit of {MAX_EXTENDS_DEPTH}"
            diagnostics.append(Diagnostic(base.span, "limit", message))
            return None
        family.append(machines[base.text])
    body = StateSyntax(machine.body.kind, machine.body.name)
    for generation in reversed(range(len(family))):
        written = family[generation].body
        _report_doubles(written, diagnostics)
        _Overlay(body, diagnostics).add(body, _copy(written, generation))
        if _height(body) > MAX_NESTING:
            message = f"with its base's, this machine's states nest deeper than the limit of {MAX_NESTING}"
            diagnostics.append(Diagnostic(written.name.span, "limit", message))
            return None
    return Merged(body, family)


class _Overlay:
    def __init__(self, base: StateSyntax, diagnostics: list[Diagnostic]) -> None:
        self._inherited = {state.name.text: (parent, state) for parent, state in _descendants(base)}
        self._diagnostics = diagnostics

    def add(self, state: StateSyntax, written: StateSyntax) -> None:
        state.rules += written.rules
        state.blocks += written.blocks
        state.ignored += written.ignored
        state.ignores_rest |= written.ignores_rest
        state.damaged |= written.damaged
        for child in written.children:
            self._place(state, child)

    def _place(self, parent: StateSyntax, written: StateSyntax) -> None:
        name = written.name
        home, old = self._inherited.get(name.text, (parent, None))
        if written.extension:
            if old is None:
                hint = did_you_mean(name.text, self._inherited)
                message = f"no base machine has a state `{name.text}` to extend{hint}"
                self._diagnostics.append(Diagnostic(name.span, "unknown-name", message))
            else:
                self.add(old, written)
            return
        new = StateSyntax(written.kind, name)
        if old is None:
            parent.children.append(new)
        else:
            home.children[next(i for i, each in enumerate(home.children) if each is old)] = new
            for gone in (old, *(state for _, state in _descendants(old))):
                self._inherited.pop(gone.name.text, None)
            if old is parent or any(state is parent for _, state in _descendants(old)):
                message = f"`{name.text}` cannot replace a state that encloses it"
                self._diagnostics.append(Diagnostic(name.span, "structure", message))
        self.add(new, written)


def _copy(state: StateSyntax, generation: int) -> StateSyntax:
    return replace(
        state,
        children=[_copy(child, generation) for child in state.children],
        rules=[replace(rule, generation=generation) for rule in state.rules],
    )


def _descendants(state: StateSyntax) -> Iterator[tuple[StateSyntax, StateSyntax]]:
    for child in state.children:
        yield state, child
        yield from _descendants(child)


def _height(state: StateSyntax) -> int:
    return 1 + max(map(_height, state.children), default=0)


def _report_doubles(body: StateSyntax, diagnostics: list[Diagnostic]) -> None:
    lines: dict[str, int] = {}
    for state in (body, *(state for _, state in _descendants(body))):
        phases: set[str] = set()
        for phase, _ in state.blocks:
            if phase.text in phases:
                message = f"`{state.name.text}` already has a block `{phase.text}:`; join the two"
                diagnostics.append(Diagnostic(phase.span, "duplicate", message))
            phases.add(phase.text)
        name = state.name
        if state is not body and lines.setdefault(name.text, name.span.line) != name.span.line:
            message = f"there is already a state `{name.text}`, on line {lines[name.text]}"
            diagnostics.append(Diagnostic(name.span, "duplicate", message))
