"""Works out constant collections at load, comprehensions among them, within a limit of steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from cavort.base.diagnostics import LoadError, did_you_mean, load_error
from cavort.language.resolve.scope import ProgramScope
from cavort.model import maths, terms
from cavort.model.collections import building, reading
from cavort.model.collections.operation import Operation
from cavort.model.collections.steps import Meter, OutOfStepsError, Steps
from cavort.model.data_table import TableDict, TableList, cell_of, no_row
from cavort.model.declarations import Role
from cavort.model.limits import MAX_ACTOR_STEPS
from cavort.model.terms import Const, Expr
from cavort.model.tr_function import is_tr

# Outside first values, folding only saves time, so it may not take long.
_STEPS_WHEN_OPTIONAL = 20_000
_OPERATORS = terms.Arithmetic | terms.Negative | terms.Compare | terms.Not | terms.Logic | terms.Conditional
_STRUCTURES = (
    Const | terms.Text | terms.Collection | terms.Comprehension | terms.Clause | terms.Local | terms.RowField
)


class _FailedError(Exception):
    def __init__(self, error: LoadError) -> None:
        self.error = error


def is_constant(term: Expr) -> bool:
    """Whether a term is constant, or would be if it could be worked out."""
    return not terms.free_locals([term]) and all(
        each.function.role is Role.PURE
        if isinstance(each, terms.Call)
        else isinstance(each, _OPERATORS | _STRUCTURES)
        for each in terms.walk([term])
    )


def folded(term: Expr, steps: Steps, project: ProgramScope | None = None) -> Expr:
    """The term's value if it is constant and cheap. One that faults may stand where it never runs."""
    if _goes_through_table(term):
        return term
    direct = all(isinstance(each, Const) for each in term.children())
    if steps.left <= MAX_ACTOR_STEPS or not (
        direct or (isinstance(term, terms.Comprehension) and is_constant(term))
    ):
        return term
    try:
        return _Folder(Meter(steps, _STEPS_WHEN_OPTIONAL), project).constant(term)
    except _FailedError:
        return term


def _goes_through_table(term: Expr) -> bool:
    """Working that out would copy the table for each use, and hide its cells and keys from the checker."""
    if isinstance(term, terms.Call) and term.function.name in ("[]", "len"):
        return False
    sources = (
        [each.source for each in term.clauses] if isinstance(term, terms.Comprehension) else term.children()
    )
    return any(isinstance(each, Const) and isinstance(each.value, TableDict | TableList) for each in sources)


def first_value(term: Expr, project: ProgramScope) -> Const:
    """The value of a term that must be constant, or an error at the part that fails."""
    if isinstance(term, Const):
        return term
    if not is_constant(term):
        message = "this must be a value that can be worked out at load, from numbers and constants"
        raise load_error(term.span, "type", f"{message}; set any other in an `enter:` block")
    try:
        return _Folder(Meter(project.steps), project).constant(term)
    except _FailedError as failed:
        raise failed.error from None


class _Folder:
    """It leaves the checker, in `project`, each key that it gave to `tr` or did not find in a table."""

    def __init__(self, meter: Meter, project: ProgramScope | None) -> None:
        self._meter, self._project = meter, project
        self._names: dict[str, Any] = {}
        # By the identity of the key too, since that leads to its cell.
        self._calls: dict[tuple[int, int], terms.Call] = {}

    def constant(self, term: Expr) -> Const:
        value = self.value(term)
        if project := self._project:
            for call in self._calls.values():
                (project.folded_messages if is_tr(call) else project.folded_misses).append(call)
        return Const(term.span, term.type, value)

    def _note(self, call: terms.Call, values: Sequence[Any]) -> None:
        is_miss = call.function in reading.LOOKUPS and isinstance(values[0], TableDict)
        if is_miss := is_miss and values[1] not in values[0]:
            cell = cell_of(values[1], self._project.tables) if self._project else None
            if cell and call.function is reading.item_for:
                table, hint = values[0].table, did_you_mean(values[1], map(str, values[0]))
                message = f"{call.span} uses this, but `data.{table}` has no key `{values[1]}`{hint}"
                raise _FailedError(load_error(cell[0], "type", message))
        if is_miss or is_tr(call):
            known = values[: 1 + is_miss]
            given = (
                Const(each.span, each.type, value) for each, value in zip(call.arguments, known, strict=False)
            )
            self._calls[id(call), id(known[-1])] = replace(
                call, arguments=(*given, *call.arguments[len(known) :])
            )

    def value(self, term: Expr) -> Any:
        try:
            self._meter.spend(1)
            return self._value(term)
        except (ArithmeticError, ValueError, maths.MachineError) as error:
            cause = maths.cause_of(error)
            if isinstance(error, OutOfStepsError):
                cause = "this is past the limit of steps for a first value; build it in an `enter:` block"
            raise _FailedError(
                load_error(term.span, "limit" if "limit" in cause else "type", cause)
            ) from None

    def _value(self, term: Expr) -> Any:
        match term:
            case Const():
                return term.value
            case terms.Local():
                return self._names[term.name]
            case terms.Arithmetic():
                return maths.ARITHMETIC[term.operator](self.value(term.left), self.value(term.right))
            case terms.Compare():
                return maths.COMPARISONS[term.operator](self.value(term.left), self.value(term.right))
            case terms.Negative():
                return -self.value(term.operand)
            case terms.Not():
                return not self.value(term.operand)
            case terms.Logic():
                return (all if term.operator == "and" else any)(map(self.value, term.operands))
            case terms.Conditional():
                return self.value(term.then if self.value(term.test) else term.otherwise)
            case terms.Text():
                return maths.join(*map(maths.formatted, map(self.value, term.parts), term.formats))
            case terms.Call(function=function):
                arguments = [self.value(each) for each in term.arguments]
                self._note(term, arguments)
                if isinstance(function, Operation) and function.cost:
                    return self._meter.call(function.call, function.cost, *arguments)
                return function.call(*arguments)
            case terms.RowField():
                return (self.value(term.row) or no_row(term.name))[term.name]
            case terms.Collection():
                return building.MAKERS[term.type.name](self._parts(term.parts))
            case terms.Comprehension(kind="any" | "all"):
                found = (self.value(term.parts[0]) for _ in self._turns(term.clauses))
                return (any if term.kind == "any" else all)(found)
            case terms.Comprehension():
                parts = [each for _ in self._turns(term.clauses) for each in self._parts(term.parts)]
                return building.MAKERS[term.kind](parts)
        raise AssertionError(f"{term} is not constant")

    def _parts(self, parts: Sequence[Expr]) -> list[Any]:
        return [self._meter.weigh(self.value(each)) for each in parts]

    def _turns(self, clauses: Sequence[terms.Clause]) -> Iterator[None]:
        if not clauses:
            yield
            return
        for item in self.value(clauses[0].source):
            self._meter.spend(1)
            self._bind(clauses[0].target, item)
            if all(map(self.value, clauses[0].tests)):
                yield from self._turns(clauses[1:])

    def _bind(self, target: terms.Target, item: Any) -> None:
        if isinstance(target, terms.Local):
            self._names[target.name] = item
        else:
            if len(item) != len(target):
                raise maths.MachineError(maths.UNPACKING)
            for inner, part in zip(target, item, strict=True):
                self._bind(inner, part)
