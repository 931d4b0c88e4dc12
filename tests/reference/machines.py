"""Random programs that load, as `.fsm` text. The same seed and recipe give the same text."""

from dataclasses import dataclass, field
from random import Random

from tests.reference.phrases import Phrases
from tests.reference.recipes import BUTTONS, VALUE_FEATURES, Recipe, collection_recipe, random_recipe

MAX_DEPTH = 6
GAME = ["game:", "    var total = 0, spawned = 0", "    var chosen: main = none"]


def random_program(seed, recipe=None):
    """Holds the machine `main`; with `actors` or `screens` also `extra`, and with `extends` also `heir`."""
    recipe = recipe or random_recipe(seed)
    dice = Random(f"program {seed}")
    company = "actors" in recipe or "screens" in recipe
    machines = ["main", *["extra"] * company, *["heir"] * ("extends" in recipe)]
    phrases = Phrases(dice, recipe, machines)
    main = _Writer(phrases, "main", recipe.states)
    game = GAME + phrases.collections.game_declarations() if phrases.collections else GAME * company
    lines = game + main.machine("screens" in recipe)
    if "extends" in recipe:
        lines += main.heir("heir")
    if company:
        lines += _Writer(phrases, "extra", 3).machine(False)
    return "\n".join(lines) + "\n"


def collection_program(seed):
    return random_program(seed, collection_recipe(seed))


def case_program(seed, count):
    """`distance` chooses which short case runs, so one load can meet many rare operations and faults."""
    recipe = Recipe(frozenset({"actions", "actors", *VALUE_FEATURES} - {"faults"}))
    phrases = Phrases(Random(f"cases {seed}"), recipe, ["main"])
    main, collections = _Writer(phrases, "main", 1), phrases.collections
    cases = [line for n in range(count) for line in _block(f"if distance == {n + 1}", collections.case())]
    body = main.declarations() + _block("tick", ["mark(1)", *cases])
    return "\n".join([*GAME, *collections.game_declarations(), *_block("machine main", body), ""])


@dataclass(eq=False)
class _Node:
    kind: str
    name: str
    parent: "_Node | None"
    children: list = field(default_factory=list)

    def inside(self):
        return [self, *(node for child in self.children for node in child.inside())]

    def outward(self):
        return [self, *(self.parent.outward() if self.parent else ())]

    def branch_to(self, target):
        """The outermost state that an arrow from here to the target may have to enter."""
        return next(node for node in target.outward() if node.parent in self.outward())


def _block(head, lines):
    return [f"{head}:", *(f"    {line}" for line in lines or ["pass"])]


class _Writer:
    def __init__(self, phrases, name, size):
        self.phrases, self.dice, self.recipe = phrases, phrases.dice, phrases.recipe
        self.root = _Node("machine", name, None)
        self.count = 0
        self._grow(self.root, size)
        self.phrases.me = "self" if name == "main" else "pal"
        self.phrases.states = [node.name for node in self.root.inside()[1:] if node.kind != "choice"]

    def machine(self, owns):
        body = self.declarations() + self._body(self.root)
        return _block(f"machine {self.root.name}{' uses screens' * owns}", body)

    def heir(self, name):
        """Adds a state, and extends or replaces some of the base's."""
        dice = self.dice
        old = [node for node in self.root.inside()[1:] if node.kind in ("state", "layer")]
        home = dice.choice([node for node in (self.root, *old) if self._holds_states(node)])
        added = self._state(self._add(home, "state"))
        lines = ["const reach = 4"] * ("actions" in self.recipe) + self._rules(self.root, 1)
        lines += self._blocks() + (added if home is self.root else _block(f"extend state {home.name}", added))
        for node in dice.sample(old, min(2, len(old))):
            if not node.children and dice.random() < 0.5:
                lines += self._state(node)
            elif node is not home:
                lines += _block(f"extend state {node.name}", self._blocks() + self._rules(node, 2))
        return _block(f"machine {name} extends {self.root.name}", lines)

    @staticmethod
    def _holds_states(node):
        return node.children and node.children[0].kind != "layer"

    def _add(self, parent, kind):
        self.count += 1
        parent.children.append(_Node(kind, f"{kind[0]}{kind[-1]}{self.count}", parent))
        return parent.children[-1]

    def _grow(self, node, size):
        dice, recipe = self.dice, self.recipe
        deeper = len(node.outward()) < MAX_DEPTH
        if "layers" in recipe and node.kind != "layer" and deeper and dice.random() < 0.45:
            layers = dice.choice((1, 2, 2, 2, 3))
            for _ in range(layers):
                self._grow(self._add(node, "layer"), max(2, size // layers + 1))
            return
        self._add(node, "state")  # a state that holds none, where any choice can end
        size -= 1
        while size > 0:
            child = self._add(node, "state")
            inner = dice.randint(1, size) if "nesting" in recipe and deeper and dice.random() < 0.6 else 0
            if inner:
                self._grow(child, inner)
            size -= max(inner, 1)
        if "choices" in recipe and dice.random() < 0.6:
            self._add(node, "choice")
        dice.shuffle(node.children)
        if "finals" in recipe and dice.random() < 0.3:
            self._add(node, "final")

    def declarations(self):
        recipe = self.recipe
        lines = [f"input {', '.join(BUTTONS[: recipe.buttons])}", "sense floor, distance = 0.0"]
        if "events" in recipe or "actors" in recipe or "collections" in recipe:
            lines += ["event ping", "event hit(damage = 1, source = none)"]
        if "actors" in recipe or "screens" in recipe or "events" in recipe or "collections" in recipe:
            lines += ["var pal: main = none", "var fuel = 12"]
        if "controllers" in recipe:
            lines += ["var controller = 1"]
        if "actions" in recipe or "actors" in recipe:
            lines += ["input stick = 0.0", "const reach = 2", "var hash = 0, flag = false"]
            lines += ["def near(limit) = distance < limit", "def mark(n): hash = (hash * 31 + n) % 9973"]
        if self.phrases.collections:
            lines += self.phrases.collections.machine_declarations()
        return lines

    def _state(self, node):
        return _block(f"{node.kind} {node.name}", self._body(node))

    def _body(self, node):
        if node.kind == "choice":
            heads = [f"when {self.phrases.condition()}" for _ in range(self.dice.randint(0, 2))]
            return [line for head in (*heads, "else") for line in self._arrow(head, self._way_on(node))]
        # An outer arrow overrides all inside it, so many of them would leave the inner states idle.
        most = min(self.recipe.rules, 2) if node.children else self.recipe.rules
        parts = [self._state(child) for child in node.children]
        rules = [self._rule(node) for _ in range(self.dice.randint(not node.children, most))]
        if "button_runs" in self.recipe and node.kind != "final" and self.dice.random() < 0.3:
            heads = [f"when {self.phrases.button_condition()}" for _ in range(self.dice.randint(6, 16))]
            rules.append([line for head in heads for line in self._arrow(head, self._target(node, False))])
        for rule in rules:
            parts.insert(self.dice.choice((0, len(parts), self.dice.randint(0, len(parts)))), rule)
        return self._blocks() + [line for part in parts for line in part]

    def _blocks(self):
        if "actions" not in self.recipe:
            return []
        lines = []
        for phase, share in (("enter", 0.7), ("tick", 0.4), ("exit", 0.7)):
            if self.dice.random() < share:
                lines += _block(phase, self.phrases.actions())
        if self.dice.random() < 0.2:
            collections = self.phrases.collections
            lines += (
                _block("draw", collections.drawing())
                if collections
                else [f"draw: draw_text({self.phrases.probe()}, 0, 0)"]
            )
        return lines

    def _rules(self, node, count):
        return [line for _ in range(count) for line in self._rule(node)]

    def _rule(self, node):
        dice, phrases = self.dice, self.phrases
        if ("events" in self.recipe or "actors" in self.recipe) and dice.random() < 0.4:
            head, values = dice.choice(
                (("ping", ()), ("hit", ()), ("hit(n)", ("n",)), ("hit(source, damage)", ("damage", "source")))
            )
            test = phrases.pick("", "", phrases.condition(), *(f"{name} > 1" for name in values[:1]))
            head = f"on {head}{' if ' * bool(test)}{test}"
            if "actions" in self.recipe and (node.kind == "final" or dice.random() < 0.3):
                return _block(head, phrases.actions(*values))
            return [] if node.kind == "final" else self._arrow(head, self._target(node, True), *values)
        if node.kind == "final":
            return []
        head = f"after {dice.randint(0, 5)}" if dice.random() < 0.2 else f"when {phrases.condition()}"
        if node.children and head.startswith("when"):
            head = f"when {phrases.button()} and ({head[5:]})"
        return self._arrow(head, self._target(node, False))

    def _arrow(self, head, target, *values):
        if "actions" in self.recipe and self.dice.random() < 0.5:
            return _block(f"{head} -> {target}", self.phrases.actions(*values))
        return [f"{head} -> {target}"]

    def _reachable(self, node):
        """The states that an arrow from here can name: no layer, and none in a layer beside this one."""
        states = [each for each in self.root.inside()[1:] if each.kind != "layer"]
        return [each for each in states if node in each.outward() or node.branch_to(each).kind != "layer"]

    def _target(self, node, on_event):
        stack = ["push", "push", "push", "pop", "pop", "pop", "clear"]
        move = self.phrases.pick(*[""] * 7, "again", "stay", history=["resume"] * 4, stack=stack)
        if move in ("pop", "stay"):
            return move
        states = self._reachable(node)
        if not on_event and move not in ("again", "clear"):
            states = [each for each in states if each not in node.outward()]
        near = [each for each in states if (node.parent or node) in each.outward()]
        if move == "resume":
            near = [each for each in states if each.children]
        states = near if near and self.dice.random() < 0.5 else states
        return f"{move} {self.dice.choice(states).name}".strip() if states else "stay"

    def _way_on(self, choice):
        """A target that can lead only to choices written later, so that they form no loop."""
        order = self.root.inside()
        earlier = {each for each in order[: order.index(choice) + 1] if each.kind == "choice"}
        states = [
            each for each in self._reachable(choice) if earlier.isdisjoint(choice.branch_to(each).inside())
        ]
        return self.phrases.pick("", "", history=["resume "]) + self.dice.choice(states).name
