"""Names, expressions and blocks of actions."""

from __future__ import annotations

import ast
import keyword
import re
import unicodedata
from collections.abc import Callable, Iterable

from cavort.base.diagnostics import Diagnostic, LoadError, Span, load_error
from cavort.language import decimal_commas
from cavort.language.lexer import Line, SourceText
from cavort.language.syntax import Action, Code, ForLoop, IfChain, Let, Name, Slot
from cavort.model.limits import MAX_ERRORS, MAX_EXPRESSION_DEPTH

RESERVED = frozenset({*keyword.kwlist, "true", "false", "none", "self", "game", "let"})
_NOT_ACTIONS = {
    "while": "machines have no `while`, so that none can hang; write `for _ in range(LIMIT):` with a `break`",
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
    (
        r"(?<=[\w\])])\.(class|def|from|in|is|as|or|and|not|if|else|for|pass|break|return|yield|global)\b",
        'Python keeps this word for itself, so write such a column as in `row["class"]`',
    ),
    ("->|=>|→", "an arrow is written `when CONDITION -> STATE`"),
)
SINGLE_EQUALS = r"(?<![=!<>])=(?!=)"


def syntax_error(span: Span, message: str) -> LoadError:
    return load_error(span, "syntax", message)


def first_word(source_text: SourceText) -> tuple[str, SourceText]:
    """The word that a span starts with, and the rest."""
    found = re.match(r"\w*", source_text.text)
    assert found
    return found[0], source_text.cut(found.end()).strip()


def parse_name(source_text: SourceText, what: str, *, numbered: bool = False) -> Name:
    """A name, in the one spelling that Python gives to names inside expressions."""
    if not source_text:
        raise syntax_error(source_text.after, f"the name of {what} is missing")
    text = unicodedata.normalize("NFKC", source_text.text)
    if text in RESERVED:
        raise syntax_error(source_text.span, f"`{text}` is a word of the language, and cannot name {what}")
    if not (text.isidentifier() or (numbered and text.isascii() and text.isdigit())):
        decimal_commas.refuse_fraction(source_text)
        message = f"`{text}` cannot name {what}: use one word of letters, digits and `_`"
        raise syntax_error(source_text.span, message)
    if text.startswith("__"):
        raise syntax_error(source_text.span, "a name cannot start with `__`")
    return Name(text, source_text.span)


def parse_code(source_text: SourceText, mode: str = "eval") -> Code:
    """An expression or, in the mode `exec`, one simple statement."""
    if not source_text:
        raise syntax_error(source_text.after, "an expression is missing here")
    too_deep = f"the expression nests deeper than the limit of {MAX_EXPRESSION_DEPTH}"
    try:
        tree = ast.parse(source_text.text, mode=mode)
    except (RecursionError, MemoryError):
        raise load_error(source_text.span, "limit", too_deep) from None
    except SyntaxError as error:
        if "too many nested" in error.msg:
            raise load_error(source_text.span, "limit", too_deep) from None
        raise _explain(source_text, error, mode) from None
    except ValueError as error:
        raise syntax_error(source_text.span, f"this cannot be read: {error}") from None
    assert isinstance(tree, ast.Expression | ast.Module)
    return decimal_commas.examined(
        Code(source_text, tree.body if isinstance(tree, ast.Expression) else tree.body[0])
    )


def _explain(source_text: SourceText, error: SyntaxError, mode: str) -> LoadError:
    if number := decimal_commas.to_blame(source_text, mode):
        return decimal_commas.comma_error(number)
    unquoted = source_text.line.unquoted[source_text.start : source_text.end]
    for pattern, advice in _SLIPS:
        if found := re.search(pattern, unquoted):
            span = source_text.cut(found.start(), found.end()).span
            return syntax_error(span, f"`{found[0]}` does not belong here; {advice}")
    if mode == "eval" and (
        found := re.search(SINGLE_EQUALS, source_text.line.outline[source_text.start : source_text.end])
    ):
        return syntax_error(source_text.cut(found.start(), found.end()).span, "to compare, write `==`")
    if "cannot include a backslash" in error.msg:  # only Python 3.11 says so
        return syntax_error(
            source_text.span, "a `\\` cannot stand between `{` and `}`; name that string with `const`"
        )
    offset = (error.offset or 0) - 1
    if not 0 <= offset < len(source_text.text):
        return syntax_error(source_text.after, "the expression stops too early")
    word = first_word(source_text.cut(offset))[0] or source_text.text[offset]
    cause = f"`{word}` is not expected here" if error.msg == "invalid syntax" else error.msg
    if "forgot a comma" in cause:
        cause = "a comma or an operator is missing after this"
    elif cause.startswith("f-string: unmatched"):  # Python 3.11 ends the string at the inner quote
        cause = "an f-string has a bracket without its partner, or its own quotes between `{` and `}`"
        cause += """; use the other kind there, as in f"{bag['gem']}\""""
    return syntax_error(source_text.cut(offset, offset + len(word)).span, cause)


def parse_slot(kind: str, source_text: SourceText) -> Slot:
    text = source_text.line.unquoted[source_text.start : source_text.end]
    left, equals, _ = text.partition("=")
    name, colon, _ = left.partition(":")
    return Slot(
        kind,
        parse_name(source_text.cut(0, len(name)).strip(), f"this {kind}"),
        _parse_type(source_text.cut(len(name) + 1, len(left)).strip()) if colon else None,
        parse_code(source_text.cut(len(left) + 1).strip()) if equals else None,
    )


def _parse_type(source_text: SourceText) -> Code:
    if not source_text:
        raise syntax_error(source_text.after, "the name of a type is missing")
    if re.search(r"<|\[\s*\]$", source_text.text):
        raise syntax_error(
            source_text.span, "a collection's type is written as in `list[str]` or `dict[str, float]`"
        )
    return parse_code(source_text)


def parse_signature(source_text: SourceText, what: str) -> tuple[Name, list[SourceText]]:
    """`NAME` or `NAME(a, b)`."""
    name, rest = source_text.partition(r"\(")
    if rest is None:
        return parse_name(name, what), []
    if not rest.text.endswith(")"):
        raise syntax_error(rest.cut(rest.text.rindex(")") + 1).strip().span, "this is not expected here")
    return parse_name(name, what), rest.cut(0, len(rest.text) - 1).split(",")


class BlockReader:
    """Reads line after line, noting each mistake and going on."""

    def __init__(self, diagnostics: list[Diagnostic], doubtful: set[str]) -> None:
        self.diagnostics = diagnostics
        self._doubtful = doubtful

    def each(self, lines: Iterable[Line], read: Callable[[Line], None]) -> bool:
        """Whether every line could be read."""
        sound = True
        for line in lines:
            if len(self.diagnostics) > MAX_ERRORS:
                return False
            try:
                if not line.broken:
                    read(line)
                    continue
            except LoadError as error:
                self.diagnostics += error.diagnostics
            sound = False
            self._doubt(line)
        return sound

    def _doubt(self, line: Line) -> None:
        if first_word(line.source_text())[0] not in ("when", "after", "on", "if", "elif"):
            self._doubtful.update(re.findall(r"\w+", " ".join(line.physical)))
        for child in line.children:
            self._doubt(child)

    def after_colon(self, line: Line, source_text: SourceText) -> tuple[SourceText, SourceText]:
        """What stands before and after a colon. A missing one is reported, and the block still read."""
        head, tail = source_text.partition(":")
        if tail is None:
            self.diagnostics.append(Diagnostic(line.source_text().after, "syntax", "a `:` is missing here"))
            return head, SourceText(line, source_text.end, source_text.end)
        if not tail and not line.children:
            message = "an indented block is missing after this `:`; an empty one is written `pass`"
            self.diagnostics.append(Diagnostic(line.span(line.source_text().end - 1, 0), "syntax", message))
        return head, tail

    def no_block(self, line: Line) -> None:
        if line.children:
            message = "this line is indented, but the line above opens no block with a `:`"
            self.diagnostics.append(Diagnostic(line.children[0].source_text().span, "syntax", message))
            for child in line.children:
                self._doubt(child)

    def actions(self, line: Line, inline: SourceText) -> list[Action]:
        """The block after a colon: on the same line, or indented below."""
        actions: list[Action] = []
        if inline:
            self.no_block(line)
            self._simple(inline, actions)
        else:
            self.each(line.children, lambda child: self._action(child, actions))
        return actions

    def _action(self, line: Line, actions: list[Action]) -> None:
        source_text = line.source_text()
        word, rest = first_word(source_text)
        if word == "for":
            actions.append(self._for(line, rest))
            return
        if word not in ("if", "elif", "else"):
            self._simple(source_text, actions)
            self.no_block(line)
            return
        if word == "if":
            actions.append(IfChain(source_text.span, []))
        chain = actions[-1] if actions else None
        if not isinstance(chain, IfChain) or chain.otherwise is not None:
            cure = "; a `for` takes no `else`, so set a `let` before `break`" * isinstance(chain, ForLoop)
            raise syntax_error(
                source_text.cut(0, len(word)).span, f"this `{word}` has no `if` before it{cure}"
            )
        if "->" in line.outline:
            raise syntax_error(
                source_text.span, "actions cannot change the state; write `when CONDITION -> STATE`"
            )
        test, inline = self.after_colon(line, rest)
        if word != "else":
            chain.branches.append((parse_code(test), self.actions(line, inline)))
        elif test:
            raise syntax_error(test.span, "`else` takes no condition; did you mean `elif`?")
        else:
            chain.otherwise = self.actions(line, inline)

    def _for(self, line: Line, source_text: SourceText) -> ForLoop:
        head, inline = self.after_colon(line, source_text)
        target, source = head.partition(r"\bin\b")
        if source is None or not target:
            raise syntax_error(
                line.source_text().span, "write `for NAME in VALUES:`, as in `for i in range(10):`"
            )
        span = line.source_text().cut(0, head.end - line.source_text().start).span
        return ForLoop(span, parse_code(target), parse_code(source), self.actions(line, inline))

    def _simple(self, source_text: SourceText, actions: list[Action]) -> None:
        for part in source_text.split(";"):
            word, rest = first_word(part)
            # `on = true` assigns to a variable of that name.
            if word in _NOT_ACTIONS and (keyword.iskeyword(word) or re.match(r"\w", rest.text)):
                raise syntax_error(part.cut(0, len(word)).span, _NOT_ACTIONS[word])
            if word in ("if", "elif", "else", "for"):
                raise syntax_error(part.cut(0, len(word)).span, f"`{word}` needs a line of its own")
            if word == "let":
                slot = parse_slot("value", rest)
                if slot.value is None:
                    raise syntax_error(part.span, "write `let NAME = VALUE`")
                actions.append(Let(slot.name, slot.value, slot.type))
            elif part.text != "pass":
                actions.append(parse_code(part, "exec"))
