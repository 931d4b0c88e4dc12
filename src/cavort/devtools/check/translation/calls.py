"""Calls of `tr` that do not fit the game's texts."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from cavort.analysis.possible_texts import Key, PossibleTexts
from cavort.analysis.string_values import literal_values, markers_of
from cavort.base.diagnostics import Diagnostic, Span, did_you_mean, nearest, warning
from cavort.base.messages import enumeration
from cavort.devtools.check.translation.table_keys import cell_warnings
from cavort.model import terms
from cavort.model.data_table import cell_of
from cavort.model.limits import MAX_ERRORS
from cavort.model.maths import NUMBER_FORMAT, STRING_FORMAT
from cavort.model.statechart import Program
from cavort.model.tr_function import is_tr
from cavort.model.types import NUMBER, STRING, UNKNOWN, Type
from cavort.project.loading import Game
from cavort.translation.catalog import FOLDER, Catalog
from cavort.translation.engine_words import ENGLISH, LANGUAGE_NAME, PREFIX
from cavort.translation.language_codes import best_matches
from cavort.translation.plurals import OTHER
from cavort.translation.templates import Placeholder, pieces_of
from cavort.translation.translator import count_among


def warnings(game: Game) -> Iterator[Diagnostic]:
    program, catalog = game.library.program, game.library.assets.catalog
    uses = [(key, call) for key, call in _keys_in(program) if key.key]
    known = {*catalog.texts, LANGUAGE_NAME, *(PREFIX + each for each in ENGLISH)}

    def judge(key: terms.Const) -> Iterator[Diagnostic]:
        if key.value not in known:
            hint = (
                did_you_mean(str(key.value), catalog.texts)
                or f"; add a row for it to a CSV file in {FOLDER}/"
            )
            message = f"there is no text with the key `{key.value}`, so the player will see the key itself"
            yield warning(key.span, "missing", message + hint)

    def judge_cell(key: terms.Const, call: terms.Call) -> Iterator[Diagnostic]:
        uses.append((Key(str(key.value), key.span, sure=False, in_table=True), call))
        return judge(key)

    missing = (key for key, _ in uses if key.key not in known and not key.in_table)
    # Looking for a near key is slow among thousands.
    for key in islice(dict.fromkeys(missing), MAX_ERRORS):
        found = judge(terms.Const(key.span, STRING, key.key))
        yield from (each for each in found if key.sure or each.is_near_miss)
    yield from cell_warnings(program, judge_cell)
    calls = filter(is_tr, program.calls())
    # Which of several calls a computed key reaches cannot always be told.
    given = {
        each.name for call in (*calls, *program.folded_messages) for each in call.function.parameters[1:]
    }
    for key, call in uses:
        yield from _misfits(key.key, call, catalog, None if key.sure else given)
    yield from _unknown_languages(program, catalog)


def _keys_in(program: Program) -> Iterator[tuple[Key, terms.Call]]:
    """Each key that a `tr` may get, where it is written. An empty one stands for no text."""
    for call in program.folded_messages:
        for each in terms.constants(call.arguments[0]):
            yield Key(str(each.value), each.span, True, bool(cell_of(each.value, program.tables))), call
    markers = markers_of(program)
    for model in program.models.values():
        possible = PossibleTexts(model, program)
        for call in filter(is_tr, model.terms):
            # A key that is found in two ways is told of where it is surest.
            keys = {each.key: each for each in sorted(possible.keys(call), key=lambda each: each.sure)}
            yield from ((each, call) for each in keys.values() if each.sure or each.key not in markers)


def _misfits(key: str, call: terms.Call, catalog: Catalog, excused: set[str] | None) -> Iterator[Diagnostic]:
    """A placeholder that only some languages have is their cells' mistake. Any other is the call's.

    Where the call may never get this key, only placeholders count that are not `excused`.
    """
    given = {
        each.name: value.type
        for each, value in zip(call.function.parameters[1:], call.arguments[1:], strict=True)
    }
    texts, place = catalog.texts.get(key, {}), _place(call.span)
    asked: dict[str, dict[str, list[Span]]] = {}
    for language, translation in catalog.translations(key):
        for each in (each for each in pieces_of(translation.text) if isinstance(each, Placeholder)):
            if excused is not None and each.name in excused:
                continue
            if each.name not in given:
                asked.setdefault(each.name, {}).setdefault(language, []).append(translation.span)
            elif not _suits(each.form, given[each.name]):
                message = (
                    f"the format of `{each.written}` does nothing, since {place} gives {given[each.name]}"
                )
                yield warning(translation.span, "placeholder", f"{message}; write `{{{each.name}}}`")
    for name, cells in asked.items():
        seen = f"so the player will see `{{{name}}}`"
        if cells.keys() == texts.keys():
            cure = f" in place of `{near}=`" if (near := nearest(name, given)) else ""
            message = f"the text `{key}` needs a value for `{name}`, {seen}; give it with `{name}=`{cure}"
            yield warning(call.span, "placeholder", message)
            continue
        gives = f"; it gives {enumeration([f'`{each}`' for each in given]) or 'no values'}"
        message = f"the `tr` at {place} gives no `{name}`, {seen}{did_you_mean(name, given) or gives}"
        yield from (warning(span, "placeholder", message) for spans in cells.values() for span in spans)
    is_counted = excused is None and any(forms.keys() != {OTHER} for forms in texts.values())
    if is_counted and not asked and UNKNOWN not in given.values() and not count_among(given, NUMBER.__eq__):
        message = (
            f"`{key}` has plural forms, and this gives no count to choose one by; give a number with `n=`"
        )
        yield warning(call.span, "plural", message)


def _suits(form: str, kind: Type) -> bool:
    return kind == UNKNOWN or bool((NUMBER_FORMAT if kind == NUMBER else STRING_FORMAT).fullmatch(form))


def _place(span: Span) -> str:
    return f"{Path(span.file).name}:{span.line}"


def _unknown_languages(program: Program, catalog: Catalog) -> Iterator[Diagnostic]:
    declared = program.game.get("language")
    if not (catalog.languages and declared and declared.span):
        return
    values = [terms.Const(declared.span, declared.type, declared.default)]
    for value, model in program.assigned_to_game("language"):
        values += literal_values(value, model)
    for each in values:
        if isinstance(each.value, str) and each.value and not best_matches(each.value, catalog.languages):
            known = enumeration([f"`{code}`" for code in catalog.languages], "or")
            message = (
                f"no column of {FOLDER}/ is `{each.value}`, so the player will see `{catalog.languages[0]}`"
            )
            yield warning(each.span, "missing", f"{message}; use {known}, or add the column")
