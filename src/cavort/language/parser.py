"""The lines of a `.fsm` file to its syntax tree."""

from __future__ import annotations

import re
import warnings

from cavort.base.diagnostics import Diagnostic, Span, did_you_mean
from cavort.language import decimal_commas
from cavort.language.lexer import Line, SourceText, SpanSource, read_lines
from cavort.language.parse_expressions import (
    SINGLE_EQUALS,
    BlockReader,
    first_word,
    parse_code,
    parse_name,
    parse_signature,
    parse_slot,
    syntax_error,
)
from cavort.language.syntax import (
    CommandSyntax,
    Def,
    EventSyntax,
    FileSyntax,
    MachineSyntax,
    Name,
    RuleSyntax,
    StateSyntax,
)
from cavort.model.statechart import PHASES, Kind, Move

_STATES = ("state", "final", "choice", "layer")
_RULES = ("when", "after", "on", "else")
_VARIABLES = ("input", "sense", "const", "var")
_DECLARATIONS = (*_VARIABLES, "event", "def", "command")
_KEYWORDS = (*_STATES, *_RULES, *_DECLARATIONS, *PHASES, "extend", "ignore", "pass")
_MOVES = {move.value: move for move in (Move.AGAIN, Move.RESUME, Move.PUSH, Move.CLEAR)}


def parse(
    text: str, file: str, diagnostics: list[Diagnostic], span_source: SpanSource | None = None
) -> FileSyntax:
    """All that can be read of a file. Its mistakes are added to `findings`."""
    parser = _Parser(diagnostics)
    with warnings.catch_warnings():
        # Python's remarks on such things as "\d" are not for a machine's author.
        warnings.simplefilter("ignore")
        parser.reader.each(read_lines(text, file, diagnostics, span_source=span_source), parser.top_line)
    if not (parser.file.machines or parser.file.game or diagnostics):
        message = "the file holds no machine; one starts with `machine NAME:`"
        diagnostics.append(Diagnostic(Span(file, 1), "syntax", message))
    parser.file.warnings += decimal_commas.warnings_in(parser.file, text)
    return parser.file


class _Parser:
    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        self.file = FileSyntax()
        self.reader = BlockReader(diagnostics, self.file.doubtful)

    def top_line(self, line: Line) -> None:
        word, rest = first_word(line.source_text())
        if word == "machine":
            self._machine(line, rest)
        elif word == "game":
            head, inline = self.reader.after_colon(line, rest)
            if head or inline:
                raise syntax_error((head or inline).span, "write `game:` alone, with its values below")
            self.reader.each(line.children, self._game_line)
        else:
            hint = did_you_mean(word, ("machine", "game"))
            if word in _KEYWORDS:
                hint = "; indent this line under one"
            raise syntax_error(line.source_text().span, f"a file is made of `machine NAME:` blocks{hint}")

    def _game_line(self, line: Line) -> None:
        word, rest = first_word(line.source_text())
        if word == "kept":
            message = "a `kept var` belongs in the machine of a level's object; here, write `slot var`"
            raise syntax_error(line.source_text().span, message)
        if stored := word if word in ("saved", "slot") else "":
            word, rest = first_word(rest)
            if word != "var":
                raise syntax_error(line.source_text().span, f"write `{stored} var NAME = VALUE`")
        if word not in ("var", "const"):
            message = "a `game:` block holds only `var`, `saved var`, `slot var` and `const` lines"
            raise syntax_error(line.source_text().span, message)
        slots = [parse_slot(word, part) for part in rest.split(",") or [rest]]
        self.file.game += slots
        self.file.stored += [(stored, slot.name) for slot in slots if stored]
        self.reader.no_block(line)

    def _machine(self, line: Line, source_text: SourceText) -> None:
        head, inline = self.reader.after_colon(line, source_text)
        head, kits = head.partition(r"\suses\b")
        name, base = head.partition(r"\sextends\b")
        if len(words := name.text.split()) > 1 and (hint := did_you_mean(words[1], ("extends", "uses"))):
            raise syntax_error(first_word(name)[1].span, f"this is not expected here{hint}")
        machine = MachineSyntax(StateSyntax(Kind.MACHINE, parse_name(name, "a machine")))
        if base is not None:
            machine.base = parse_name(base, "the machine to extend")
        if kits is not None:
            machine.kits = [parse_name(kit, "a kit") for kit in kits.split(",") or [kits]]
        self.file.machines.append(machine)
        self._body(line, inline, machine.body, machine)

    def _body(self, line: Line, inline: SourceText, state: StateSyntax, machine: MachineSyntax) -> None:
        def read(child: Line) -> None:
            self._member(child, child.source_text(), state, machine)

        if not inline:
            state.damaged = not self.reader.each(line.children, read)
        elif first_word(inline)[0] in (*_STATES, "extend"):
            raise syntax_error(inline.span, "an inner state needs a line of its own")
        else:
            self._member(line, inline, state, machine)

    def _member(
        self, line: Line, source_text: SourceText, state: StateSyntax, machine: MachineSyntax
    ) -> None:
        word, rest = first_word(source_text)
        span = source_text.cut(0, len(word)).span
        if word in _RULES:
            state.rules.append(self._rule(line, source_text))
        elif word in _STATES or word == "extend":
            self._state(line, source_text, state, machine)
        elif word in PHASES:
            head, inline = self.reader.after_colon(line, rest)
            if head:
                raise syntax_error(head.span, f"write `{word}:` and then its actions")
            state.blocks.append((Name(word, span), self.reader.actions(line, inline)))
        elif word in _DECLARATIONS or (word == "kept" and first_word(rest)[0] == "var"):
            if state is not machine.body:
                raise syntax_error(span, f"`{word}` belongs at the top of the machine, not inside a state")
            self._declaration(line, word, rest, machine)
        elif word == "ignore":
            state.ignored += [parse_name(part, "an input or sense") for part in rest.split(",") or [rest]]
            self.reader.no_block(line)
        elif source_text.text == "pass":
            self.reader.no_block(line)
        else:
            raise syntax_error(span if word else source_text.span, _not_a_member(word, rest))

    def _state(
        self, line: Line, source_text: SourceText, parent: StateSyntax, machine: MachineSyntax
    ) -> None:
        word, rest = first_word(source_text)
        extension = word == "extend"
        if extension:
            word, rest = first_word(rest)
            if word not in _STATES:
                raise syntax_error(source_text.span, "write `extend state NAME:`")
        head, inline = self.reader.after_colon(line, rest)
        state = StateSyntax(Kind(word), parse_name(head, f"a {word}", numbered=True), extension)
        if state.name.text in ("pop", "stay"):
            raise syntax_error(head.span, f"`{head.text}` is a word of the language, and cannot name a state")
        parent.children.append(state)
        self._body(line, inline, state, machine)

    def _declaration(self, line: Line, word: str, rest: SourceText, machine: MachineSyntax) -> None:
        if word == "def":
            machine.declarations.append(self._def(line, rest))
            return
        if kept := word == "kept":
            word, rest = first_word(rest)
        for part in rest.split(",") or [rest]:
            if word == "command":
                machine.declarations.append(_command(part))
            elif word == "event":
                name, parameters = parse_signature(part, "an event")
                slots = [parse_slot("value", each) for each in parameters]
                machine.declarations.append(EventSyntax(name, slots))
            else:
                machine.declarations.append(slot := parse_slot(word, part))
                machine.kept += [slot.name] * kept
        self.reader.no_block(line)

    def _def(self, line: Line, source_text: SourceText) -> Def:
        head, value = source_text.partition(SINGLE_EQUALS)
        if value is None or head.partition(":")[1] is not None:
            value = None
            head, inline = self.reader.after_colon(line, source_text)
        name, parameters = parse_signature(head, "this def")
        slots = [parse_slot("parameter", each) for each in parameters]
        if value is None:
            return Def(name, slots, self.reader.actions(line, inline))
        self.reader.no_block(line)
        return Def(name, slots, parse_code(value))

    def _rule(self, line: Line, source_text: SourceText) -> RuleSyntax:
        word, rest = first_word(source_text)
        head, target = rest.partition("->")
        if target is None:
            if slip := re.search("=>|→|[-–—] ?>", line.outline):
                raise syntax_error(line.span(*slip.span()), "an arrow is written `->`")
            head = rest.partition(":")[0]
            if word != "on":
                hint = (
                    "; to act without changing state, use `if` in a `tick:` block" if head is not rest else ""
                )
                raise syntax_error(head.after, f"`-> STATE` is missing here{hint}")
        elif head.text.endswith(":"):
            raise syntax_error(head.cut(len(head.text) - 1).span, "there is no `:` before `->`")
        label = " ".join(f"{'' if word == 'when' else word} {head.text}".split())
        rule = RuleSyntax(source_text.span, word, label, turn=line.number)
        self._trigger(rule, head)
        if target is None:
            rule.actions = self.reader.actions(line, self.reader.after_colon(line, rest)[1])
        elif target.partition(":")[1] is None:
            _target(rule, target)
            self.reader.no_block(line)
        else:
            target, inline = self.reader.after_colon(line, target)
            _target(rule, target)
            rule.actions = self.reader.actions(line, inline)
        return rule

    def _trigger(self, rule: RuleSyntax, head: SourceText) -> None:
        if rule.keyword == "on":
            signature, condition = head.partition(r"(?<=[\s)])if\b")
            rule.event, arguments = parse_signature(signature, "an event")
            rule.arguments = [parse_name(each, "a value of the event") for each in arguments]
            rule.condition = None if condition is None else parse_code(condition)
        elif rule.keyword != "else":
            rule.condition = parse_code(head)
        elif head:
            raise syntax_error(head.span, "`else` takes no condition")


def _command(source_text: SourceText) -> CommandSyntax:
    head, notation = source_text.partition(SINGLE_EQUALS)
    if notation is None:
        raise syntax_error(source_text.span, 'write `command NAME = "D, DF, F, a"`')
    name, options = parse_signature(head, "a command")
    return CommandSyntax(name, [parse_slot("const", each) for each in options], parse_code(notation))


def _target(rule: RuleSyntax, source_text: SourceText) -> None:
    word, rest = first_word(source_text)
    if word in ("pop", "stay"):
        if rest:
            raise syntax_error(rest.span, f"`{word}` takes no state")
        rule.move = Move(word)
    elif rest and word in _MOVES:
        rule.move, rule.target = _MOVES[word], parse_name(rest, "a state", numbered=True)
    elif rest and (hint := did_you_mean(word, _MOVES)):
        raise syntax_error(source_text.cut(0, len(word)).span, f"`{word}` is not a kind of arrow{hint}")
    else:
        rule.move, rule.target = Move.GO, parse_name(source_text, "a state", numbered=True)


def _not_a_member(word: str, rest: SourceText) -> str:
    if not word and rest.text.startswith(("//", "/*", "--", ";")):
        return "a comment starts with `#`"
    if word == "machine":
        return "a machine cannot be inside another; move it to the left edge"
    if word in ("saved", "slot") and first_word(rest)[0] == "var":
        return "only a `game.` value can be saved; move this line to a `game:` block, or write `kept var`"
    if word == "kept" and first_word(rest)[0]:
        return "write `kept var NAME = VALUE`"
    if word in ("import", "from"):
        return "a machine cannot import; write a trigger or action in game.py"
    if word == "if":
        return "`if` belongs among actions; a state changes with `when CONDITION -> STATE`"
    if word in ("let", "elif", "for", "del") or re.match(r"[(.[]|[-+*/]?=", rest.text):
        cure = "; a rule tests many items as in `when any(x > 0 for x in xs)`" if word == "for" else ""
        return f"an action must stand in a block: `enter:`, `tick:` or `exit:`{cure}"
    return f"a line cannot start with `{word or rest.text[:1]}`{did_you_mean(word, _KEYWORDS)}"
