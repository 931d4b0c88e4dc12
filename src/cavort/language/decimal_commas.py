"""Numbers written with a decimal comma, as in `1,5`, which the language reads as two values."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from itertools import pairwise

from cavort.base.diagnostics import Diagnostic, LoadError, Span, load_error
from cavort.language.lexer import SourceText
from cavort.language.syntax import Code, Def, FileSyntax, MachineSyntax

# In a longer run, such as `0,0,10,10`, the commas are plainly separators.
_NUMBER = re.compile(r"(?<![\w.])(?<![0-9],)(?:(?<![\w)] )(?<![\w)])-)?([0-9]+),([0-9]+)(?![\w.]|,-?[0-9])")
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2},[05]00")
# With no other comma beside it to compare its spacing with, only these look more like fractions than values.
_COMMON_FRACTIONS = ("5", "25", "75")
_MOST_TRIED = 8


@dataclass(frozen=True, slots=True)
class SplitArgument(Diagnostic):
    """A warning that holds only if the call could do with one value fewer, which the checker knows."""

    machine: str = ""
    call: ast.Call | None = None
    index: int = 0  # of the argument that ends in the whole part


def advice(written: str) -> str:
    if _THOUSANDS.fullmatch(written):
        whole, fraction = written.replace(",", ""), written.replace(",", ".").rstrip("0").rstrip(".")
        return f"if `{written}` is one number, write `{whole}`, or `{fraction}` with a decimal point"
    return f"if `{written}` is one number, write `{written.replace(',', '.')}`, with a decimal point"


def numbers_in(source_text: SourceText) -> list[SourceText]:
    text = source_text.line.unquoted[source_text.start : source_text.end]
    return [source_text.cut(*found.span()) for found in _NUMBER.finditer(text)] if "," in text else []


def comma_error(number: SourceText) -> LoadError:
    return load_error(number.span, "syntax", f"a comma separates two values; {advice(number.text)}")


def refuse_fraction(source_text: SourceText) -> None:
    """For a name that is what a list's comma has cut off a number, as in `var x = 1,5`."""
    if source_text.text[:1].isdigit():
        for number in numbers_in(source_text.line.source_text()):
            if number.start < source_text.start < number.end:
                raise comma_error(number)


def to_blame(source_text: SourceText, mode: str) -> SourceText | None:
    """The number that keeps Python from reading the code, as `f(speed=1,5)` and `0,05` do."""
    numbers = numbers_in(source_text)
    for suspects in [*([each] for each in numbers[:_MOST_TRIED]), numbers] if numbers else ():
        text = list(source_text.text)
        for each in suspects:
            text[each.start - source_text.start + each.text.index(",")] = "."
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            ast.parse("".join(text), mode=mode)
            return suspects[0]
    return None


def examined(code: Code) -> Code:
    """Refuses a decimal comma outside a list of values. In a call, errors about later values will name it."""
    hints = []
    for node, values, index, number in _splits(code):
        if isinstance(node, ast.Tuple) and not _is_list(node, code):
            raise comma_error(number)
        if isinstance(node, ast.Call) and not _tight_commas(code, values, index):
            hints += [(each, advice(number.text)) for each in (*values[index + 1 :], *node.keywords)]
    return replace(code, hints=tuple(hints)) if hints else code


def warnings_in(file: FileSyntax, text: str) -> Iterator[Diagnostic]:
    """Decimal commas that are read without an error: in calls, and after `in`."""
    if not _NUMBER.search(text):
        return
    defs = {each.name.text: each for m in file.machines for each in m.declarations if isinstance(each, Def)}
    spaced = len(re.findall(r", ", text)) > len(re.findall(r",[^\s]", _NUMBER.sub("", text)))
    for machine in file.machines:
        own = {each.name.text: each for each in machine.declarations if isinstance(each, Def)}
        for code in _codes(machine):
            for node, values, index, number in _splits(code):
                if _looks_decimal(code, node, values, index, number.text, spaced):
                    yield from _warning(
                        machine, {**defs, **own} if machine.base else own, node, index, number
                    )


def _warning(
    machine: MachineSyntax, defs: dict[str, Def], node: ast.Call | ast.Tuple, index: int, number: SourceText
) -> Iterator[Diagnostic]:
    message = f"this is read as two values; {advice(number.text)}, and otherwise put a space after the comma"
    diagnostic = number.span, "decimal-comma", message
    if isinstance(node, ast.Tuple):
        if len(node.elts) > 2:
            yield Diagnostic(*diagnostic, "warning")
    elif isinstance(node.func, ast.Name) and (definition := defs.get(node.func.id)):
        named = {each.arg for each in node.keywords}
        left_out = definition.parameters[len(node.args) - 1 :]
        if all(each.value is not None or each.name.text in named for each in left_out):
            yield Diagnostic(*diagnostic, "warning")
    else:
        yield SplitArgument(*diagnostic, "warning", machine.body.name.text, node, index)


def _looks_decimal(
    code: Code, node: ast.Call | ast.Tuple, values: Sequence[ast.expr], index: int, written: str, spaced: bool
) -> bool:
    """Judged by the spacing of the commas beside it or, if it has none, of the whole file's."""
    whole, fraction = written.lstrip("-").split(",")
    if fraction.endswith("0") and (
        whole == "0" if fraction == "0" else len(fraction) == 2 and fraction != "50"
    ):
        return False  # `0,0` and `10,20` are pairs
    if len(values) + len(getattr(node, "keywords", ())) > 2:
        return not _tight_commas(code, values, index)
    return whole == "0" or (spaced and fraction in _COMMON_FRACTIONS)


def _tight_commas(code: Code, values: Sequence[ast.expr], index: int) -> bool:
    """Whether another comma of the list has no space after it, and is no decimal comma."""
    decimal = {each.start + each.text.index(",") for each in numbers_in(code.source_text)}
    commas = (_comma(code, *pair) for n, pair in enumerate(pairwise(values)) if n != index)
    return any(at not in decimal and code.source_text.line.code[at + 1] != " " for at in commas)


def _splits(code: Code) -> Iterator[tuple[ast.Call | ast.Tuple, Sequence[ast.expr], int, SourceText]]:
    """Each list of values with such a number in it, the index of the first half, and the number."""
    numbers = {each.start + each.text.index(","): each for each in numbers_in(code.source_text)}
    pending = [code.node] if numbers else []
    while pending:
        node = pending.pop()
        if not isinstance(node, ast.JoinedStr):  # Python 3.11 gives no true positions inside one
            pending += ast.iter_child_nodes(node)
        if isinstance(node, ast.Call | ast.Tuple):
            values = node.args if isinstance(node, ast.Call) else node.elts
            for index, pair in enumerate(pairwise(values)):
                if number := numbers.get(_comma(code, *pair)):
                    yield node, values, index, number


def _comma(code: Code, before: ast.expr, after: ast.expr) -> int:
    return code.source_text.line.unquoted.index(",", code.bounds_of(before)[1], code.bounds_of(after)[0])


def _is_list(node: ast.Tuple, code: Code) -> bool:
    comparisons = (each for each in ast.walk(code.node) if isinstance(each, ast.Compare))
    pairs = (pair for each in comparisons for pair in zip(each.ops, each.comparators, strict=True))
    return any(right is node and isinstance(operator, ast.In | ast.NotIn) for operator, right in pairs)


def _codes(syntax: object) -> Iterator[Code]:
    if isinstance(syntax, Code):
        yield syntax
    elif isinstance(syntax, list | tuple):
        for each in syntax:
            yield from _codes(each)
    elif is_dataclass(syntax) and not isinstance(syntax, Span):
        for each in fields(syntax):
            yield from _codes(getattr(syntax, each.name))
