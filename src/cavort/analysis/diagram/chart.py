"""What a diagram shows, whatever its format: nodes, the groups that hold them, and labelled edges."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from cavort.analysis.diagram.priority import priorities
from cavort.model.statechart import Kind, Model, Move, Rule, State

# Wide labels push states apart, and a label of many lines hides its arrow.
LABEL_WIDTH = 26
MAX_LABEL_LINES = 8

# Moves that keep or use what came before, or that another actor makes.
_DASHED = (Move.PUSH, Move.POP, Move.RESUME, Move.SEND)


class Shape(Enum):
    STATE = "state"
    FINAL = "final"
    CHOICE = "choice"
    START = "start"
    ANY = "any"  # where the transitions of a machine, layer or outer state begin
    POP = "pop"
    HISTORY = "history"  # where `resume` ends
    COMPUTED = "computed"  # where a transition ends whose target is worked out as it fires
    GROUP = "group"
    LAYER = "layer"


@dataclass(frozen=True, slots=True)
class Caption:
    """One rule in words, wrapped."""

    priority: int | None
    lines: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Node:
    id: str  # made up, so that no name of the user's can be taken for a keyword
    shape: Shape
    name: str = ""
    notes: list[Caption] = field(default_factory=list)  # rules that change no state
    children: list[Node] = field(default_factory=list)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(slots=True)
class Edge:
    source: Node
    target: Node  # a group only when the source is a start
    move: Move = Move.GO
    captions: list[Caption] = field(default_factory=list)

    @property
    def head(self) -> Node:
        """The target, or the start inside it."""
        return self.target.children[0] if self.target.children else self.target

    @property
    def dashed(self) -> bool:
        return self.move in _DASHED

    @property
    def verb(self) -> str:
        return "" if self.move in (Move.POP, Move.SEND) else self.move.value


class Chart:
    """Rules that lead the same way share an edge."""

    def __init__(self, model: Model) -> None:
        self.title = model.name
        self.sideways = model.scheduled  # its many states side by side would make a strip
        self._nodes = {state: _node(state) for state in model.states}
        self._marks: dict[tuple[State, Shape], Node] = {}
        self._edges: dict[tuple[Node, Node, Move], Edge] = {}
        root = self._nodes[model.root]
        for state in model.states:
            self._nodes[state].children = [self._nodes[child] for child in state.children]
            if state.children and not model.scheduled:
                self._start(state)
        self.nodes = root.children or [root]
        numbers = {} if model.scheduled else priorities(model)
        for rule in model.rules:
            self._add(rule, numbers.get(rule))
        self.edges = list(self._edges.values())
        # Pairs to keep one above the other, or a mark drifts away from the states that it stands for.
        self.ties = [
            (self._marks[state, Shape.START], mark)
            for (state, shape), mark in self._marks.items()
            if shape in (Shape.ANY, Shape.HISTORY) and not model.scheduled
        ]

    def walk(self) -> Iterator[Node]:
        """Every node, in written order."""
        for node in self.nodes:
            yield from node.walk()

    def _add(self, rule: Rule, priority: int | None) -> None:
        owner = rule.owner
        source = self._mark(owner, Shape.ANY) if owner.children else self._nodes[owner]
        if rule.move in (Move.STAY, Move.REACT):
            ending = " → stay" if rule.move is Move.STAY else ": …"
            source.notes.append(_caption(priority, rule.label + ending))
            return
        if rule.computed:
            target = self._mark(owner, Shape.COMPUTED)
        elif rule.target is None:
            target = self._mark(owner, Shape.POP)
        elif rule.target.children:
            # Both layouts misplace the label of an edge that ends on a border, so it ends inside.
            resumed = rule.move is Move.RESUME
            target = self._mark(rule.target, Shape.HISTORY) if resumed else self._start(rule.target)
        else:
            target = self._nodes[rule.target]
        self._edge(source, target, rule.move).captions.append(_caption(priority, rule.label))

    def _edge(self, source: Node, target: Node, move: Move = Move.GO) -> Edge:
        return self._edges.setdefault((source, target, move), Edge(source, target, move))

    def _start(self, state: State) -> Node:
        start = self._mark(state, Shape.START)
        for child in state.children if state.layered else state.children[:1]:
            self._edge(start, self._nodes[child])
        return start

    def _mark(self, state: State, shape: Shape) -> Node:
        """The state's one node of this shape: inside it, or beside it if it holds nothing."""
        if (state, shape) not in self._marks:
            anywhere = f"any in {state.name}" if state.parent else "any state"
            name = {Shape.ANY: anywhere, Shape.POP: "pop", Shape.HISTORY: "H*", Shape.COMPUTED: "?"}.get(
                shape, ""
            )
            mark = self._marks[state, shape] = Node(f"{shape.value}{state.index}", shape, name)
            own = self._nodes[state]
            if state.children:
                siblings = own.children
                siblings.insert(len(siblings) if shape is Shape.POP else 0, mark)
                siblings.sort(key=lambda node: node.shape is not Shape.START)
            else:
                siblings = self._nodes[state.parent].children if state.parent else self.nodes
                siblings.insert(siblings.index(own) + 1, mark)
        return self._marks[state, shape]


def _node(state: State) -> Node:
    if state.children:
        shape = Shape.LAYER if state.kind is Kind.LAYER else Shape.GROUP
    else:
        shape = {Kind.FINAL: Shape.FINAL, Kind.CHOICE: Shape.CHOICE}.get(state.kind, Shape.STATE)
    prefix = f"{state.kind.value} " if state.kind is Kind.LAYER else ""
    notes = [_caption(None, state.title)] if state.title else []
    return Node(f"s{state.index}", shape, prefix + state.name, notes)


def _caption(priority: int | None, text: str) -> Caption:
    visible = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
    # A word is cut only where it would be far too long, since a name in two halves reads as two names.
    words = " ".join(part for word in visible.split() for part in textwrap.wrap(word, 2 * LABEL_WIDTH))
    lines = textwrap.wrap(words, LABEL_WIDTH, break_long_words=False, break_on_hyphens=False)
    if len(lines) > MAX_LABEL_LINES:
        lines[MAX_LABEL_LINES - 1 :] = ["…"]
    return Caption(priority, tuple(lines))
