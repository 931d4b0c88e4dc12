"""Names, expressions and blocks of actions."""

from __future__ import annotations

import ast
import keyword
import re
import unicodedata
from collections.abc import Callable, Iterable

from cavort.machine import decimal_commas
from cavort.machine.findings import Finding, LoadError, Place, refusal
from cavort.machine.limits import MAX_ERRORS, MAX_EXPRESSION_DEPTH
from cavort.machine.lines import Line, Span
from cavort.machine.syntax import Action, Code, IfChain, Let, Name, Slot

_RESERVED = frozenset({*keyword.kwlist, "true", "false", "none", "self", "game", "let"})
_LOOPS = "machines have no loops; do one step in each `tick`"
_NOT_ACTIONS = {
    "for": _LOOPS,
    "while": _LOOPS,
    **dict.fromkeys(("import", "from"), "a machine cannot import; write a trigger or action in game.py"),
    **dict.fromkeys(("when", "after", "on"), "a rule cannot stand among actions; move it out a level"),
    **dict.fromkeys(("var", "const"), "declare this at the top of the machine, or use `let` here"),
}
# Habits from other languages and from word processors.
_SLIPS = (
    ("&&", "write `and`"),
    (r"\|\|", "write `or`"),
    ("!(?!=)", "write `not`"),
    (r"\+\+|--$", "write `+= 1` or `-= 1`"),
    ("[“”‘’„]", 'write a straight quotation mark, "'),
    ("[–—−]", "write a plain minus sign, -"),
    ("^//|/\\*", "a comment starts with `#`"),
    (r"(?<![\w.])0[0-9]+", "a number cannot start with 0"),
    (
        r"(?<![\w.])[0-9.]+ *(m?s|secs?|seconds?|ticks?|frames?|px)\b",
        "write the bare number; time is in ticks",
    ),
    ("->|=>|→", "an arrow is written `when CONDITION -> STATE`"),
)
SINGLE_EQUALS = r"(?<![=!<>])=(?!=)"


def syntax_error(place: Place, message: str) -> LoadError:
    return refusal(place, "syntax", message)


def first_word(span: Span) -> tuple[str, Span]:
    """The word that a span starts with, and the rest."""
    found = re.match(r"\w*", span.text)
    assert found
    return found[0], span.cut(found.end()).strip()


def parse_name(span: Span, what: str, *, numbered: bool = False) -> Name:
    """A name, in the one spelling that Python gives to names inside expressions."""
    if not span:
        raise syntax_error(span.after, f"the name of {what} is missing")
    text = unicodedata.normalize("NFKC", span.text)
    if text in _RESERVED:
        raise syntax_error(span.place, f"`{text}` is a word of the language, and cannot name {what}")
    if not (text.isidentifier() or (numbered and text.isascii() and text.isdigit())):
        decimal_commas.refuse_fraction(span)
        message = f"`{text}` cannot name {what}: use one word of letters, digits and `_`"
        raise syntax_error(span.place, message)
    if text.startswith("__"):
        raise syntax_error(span.place, "a name cannot start with `__`")
    return Name(text, span.place)


def parse_code(span: Span, mode: str = "eval") -> Code:
    """An expression or, in the mode `exec`, one simple statement."""
    if not span:
        raise syntax_error(span.after, "an expression is missing here")
    too_deep = f"the expression nests deeper than the limit of {MAX_EXPRESSION_DEPTH}"
    try:
        tree = ast.parse(span.text, mode=mode)
    except (RecursionError, MemoryError):
        raise refusal(span.place, "limit", too_deep) from None
    except SyntaxError as error:
        if "too many nested" in error.msg:
            raise refusal(span.place, "limit", too_deep) from None
        raise _explain(span, error, mode) from None
    except ValueError as error:
        raise syntax_error(span.place, f"this cannot be read: {error}") from None
    assert isinstance(tree, ast.Expression | ast.Module)
    return decimal_commas.examined(
        Code(span, tree.body if isinstance(tree, ast.Expression) else tree.body[0])
    )


def _explain(span: Span, error: SyntaxError, mode: str) -> LoadError:
    if number := decimal_commas.to_blame(span, mode):
        return decimal_commas.comma_error(number)
    unquoted = span.line.unquoted[span.start : span.end]
    for pattern, advice in _SLIPS:
        if found := re.search(pattern, unquoted):
            place = span.cut(found.start(), found.end()).place
            return syntax_error(place, f"`{found[0]}` does not belong here; {advice}")
    if mode == "eval" and (found := re.search(SINGLE_EQUALS, span.line.outline[span.start : span.end])):
        return syntax_error(span.cut(found.start(), found.end()).place, "to compare, write `==`")
    offset = (error.offset or 0) - 1
    if not 0 <= offset < len(span.text):
        return syntax_error(span.after, "the expression stops too early")
    word = first_word(span.cut(offset))[0] or span.text[offset]
    cause = f"`{word}` is not expected here" if error.msg == "invalid syntax" else error.msg
    if "forgot a comma" in cause:
        cause = "a comma or an operator is missing after this"
    return syntax_error(span.cut(offset, offset + len(word)).place, cause)


def parse_slot(kind: str, span: Span) -> Slot:
    text = span.line.unquoted[span.start : span.end]
    left, equals, _ = text.partition("=")
    name, colon, _ = left.partition(":")
    return Slot(
        kind,
        parse_name(span.cut(0, len(name)).strip(), f"this {kind}"),
        parse_name(span.cut(len(name) + 1, len(left)).strip(), "a type") if colon else None,
        parse_code(span.cut(len(left) + 1).strip()) if equals else None,
    )


def parse_signature(span: Span, what: str) -> tuple[Name, list[Span]]:
    """`NAME` or `NAME(a, b)`."""
    name, rest = span.partition(r"\(")
    if rest is None:
        return parse_name(name, what), []
    if not rest.text.endswith(")"):
        raise syntax_error(rest.cut(rest.text.rindex(")") + 1).strip().place, "this is not expected here")
    return parse_name(name, what), rest.cut(0, len(rest.text) - 1).split(",")


class BlockReader:
    """Reads line after line, noting each mistake and going on."""

    def __init__(self, findings: list[Finding], doubtful: set[str]) -> None:
        self.findings = findings
        self._doubtful = doubtful

    def each(self, lines: Iterable[Line], read: Callable[[Line], None]) -> bool:
        """Whether every line could be read."""
        sound = True
        for line in lines:
            if len(self.findings) > MAX_ERRORS:
                return False
            try:
                if not line.broken:
                    read(line)
                    continue
            except LoadError as error:
                self.findings += error.findings
            sound = False
            self._doubt(line)
        return sound

    def _doubt(self, line: Line) -> None:
        if first_word(line.span())[0] not in ("when", "after", "on", "if", "elif"):
            self._doubtful.update(re.findall(r"\w+", " ".join(line.physical)))
        for child in line.children:
            self._doubt(child)

    def after_colon(self, line: Line, span: Span) -> tuple[Span, Span]:
        """What stands before and after a colon. A missing one is reported, and the block still read."""
        head, tail = span.partition(":")
        if tail is None:
            self.findings.append(Finding(line.span().after, "syntax", "a `:` is missing here"))
            return head, Span(line, span.end, span.end)
        if not tail and not line.children:
            message = "an indented block is missing after this `:`; an empty one is written `pass`"
            self.findings.append(Finding(line.place(line.span().end - 1, 0), "syntax", message))
        return head, tail

    def no_block(self, line: Line) -> None:
        if line.children:
            message = "this line is indented, but the line above opens no block with a `:`"
            self.findings.append(Finding(line.children[0].span().place, "syntax", message))
            for child in line.children:
                self._doubt(child)

    def actions(self, line: Line, inline: Span) -> list[Action]:
        """The block after a colon: on the same line, or indented below."""
        actions: list[Action] = []
        if inline:
            self.no_block(line)
            self._simple(inline, actions)
        else:
            self.each(line.children, lambda child: self._action(child, actions))
        return actions

    def _action(self, line: Line, actions: list[Action]) -> None:
        span = line.span()
        word, rest = first_word(span)
        if word not in ("if", "elif", "else"):
            self._simple(span, actions)
            self.no_block(line)
            return
        if word == "if":
            actions.append(IfChain(span.place, []))
        chain = actions[-1] if actions else None
        if not isinstance(chain, IfChain) or chain.otherwise is not None:
            raise syntax_error(span.cut(0, len(word)).place, f"this `{word}` has no `if` before it")
        if "->" in line.outline:
            raise syntax_error(span.place, "actions cannot change the state; write `when CONDITION -> STATE`")
        test, inline = self.after_colon(line, rest)
        if word != "else":
            chain.branches.append((parse_code(test), self.actions(line, inline)))
        elif test:
            raise syntax_error(test.place, "`else` takes no condition; did you mean `elif`?")
        else:
            chain.otherwise = self.actions(line, inline)

    def _simple(self, span: Span, actions: list[Action]) -> None:
        for part in span.split(";"):
            word, rest = first_word(part)
            # `on = true` assigns to a variable of that name.
            if word in _NOT_ACTIONS and (keyword.iskeyword(word) or re.match(r"\w", rest.text)):
                raise syntax_error(part.cut(0, len(word)).place, _NOT_ACTIONS[word])
            if word in ("if", "elif", "else"):
                raise syntax_error(part.cut(0, len(word)).place, f"`{word}` needs a line of its own")
            if word == "let":
                slot = parse_slot("value", rest)
                if slot.value is None or slot.type:
                    raise syntax_error(part.place, "write `let NAME = VALUE`")
                actions.append(Let(slot.name, slot.value))
            elif part.text != "pass":
                actions.append(parse_code(part, "exec"))
