"""Random expressions of a wanted type, over collections, strings, rows, text and slots.

Numbers are small and whole, and whatever could grow is cut, so no limit is ever reached. Whatever could
fault is guarded, but for a few places in a recipe with `faults`.
"""

from contextlib import contextmanager
from dataclasses import dataclass

from tests.reference.kinds import ACTOR, BOOLEAN, NUMBER, ROW, STRING, TEXT, Kind, list_of, set_of

_STRINGS = ('"a"', '"b"', '"c"', '"a"', '"b"', '"ab"', '""', '"B a"', '" 12"', '"é,a"')


@dataclass(frozen=True)
class Name:
    text: str
    kind: Kind
    home: str  # var, game, slot, const, or local


class Expressions:
    def __init__(self, phrases, names):
        self.phrases, self.dice, self.recipe = phrases, phrases.dice, phrases.recipe
        self.names = list(names)  # those in scope
        self.kinds = [each for name in names for each in name.kind.inside()]
        self.may_roll = True
        self.carelessness = 0.1 * ("faults" in self.recipe)  # the share of guards that are left out
        self._count = 0

    def choose(self, *options):
        return self.dice.choice(options)

    def fresh(self, kind):
        self._count += 1
        return Name(f"k{self._count}", kind, "local")

    @contextmanager
    def setting(self, **values):
        before = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        yield
        vars(self).update(before)

    def knowing(self, *names):
        # Several times, so that they are likely to be used.
        return self.setting(names=self.names + [*names] * 3)

    def is_careless(self):
        return self.dice.random() < self.carelessness

    def guarded(self, risky, guard, kind):
        return risky if self.is_careless() else f"({risky} if {guard} else {self.value(kind, 0)})"

    def steady(self, kind, depth):
        """One that can be written twice, in a guard and behind it, and is the same both times."""
        with self.setting(may_roll=False):
            return self.value(kind, min(depth, 1))

    def any_kind(self, *names):
        """A type that the program uses: a collection, or one with such a name."""
        kinds = [each for each in self.kinds if (each.name in names if names else each.item)]
        return self.dice.choice(kinds or [Kind(names[0], NUMBER, STRING if names[0] == "dict" else None)])

    def holder_of(self, item):
        return self.choose(list_of(item), *(each for each in self.kinds if each.item == item))

    def small(self, depth=0, low=-3):
        if self.is_careless():
            return self.choose("0.5", "(hash % 9 / 2)")
        if self.dice.random() < 0.5:
            return str(self.dice.randint(low, low + 6))
        return f"({self.value(NUMBER, depth)} % 7 - {-low})"

    def literal(self, kind, part=None):
        """Never empty, so it tells its type. `part` writes the items, which are otherwise constant."""
        part, count = part or self.literal, self.dice.randint(1, 2 if kind.item and kind.item.item else 4)
        if kind.key:
            return f"{{{', '.join(f'{part(kind.key)}: {part(kind.item)}' for _ in range(count))}}}"
        if kind.item:
            return ("[{}]" if kind.name == "list" else "{{{}}}").format(
                ", ".join(part(kind.item) for _ in range(count))
            )
        return self.dice.choice(
            {
                NUMBER: "01234",
                BOOLEAN: ("true", "false"),
                STRING: _STRINGS,
                TEXT: ('tr("a")', 'tr("b", n=2)', '("a" + tr("a"))'),
                ROW: ('data.items["a"]', 'data.items["b"]', "rows(data.items)[-1]"),
                ACTOR: ("pal", self.phrases.me, self.phrases.me, "game.chosen"),
            }[kind]
        )

    def value(self, kind, depth=2):
        names = [each for each in self.names if each.kind == kind]
        if depth <= 0 or self.dice.random() < 0.15:
            if names and self.dice.random() < (0.85 if kind.item else 0.6):
                return self.dice.choice(names).text
            return self.literal(kind, lambda part: self.value(part, 0))
        if (
            any(each.home == "var" for each in names)
            and "actors" in self.recipe
            and self.dice.random() < 0.15
        ):
            return self._elsewhere(kind, 0)
        own = getattr(self, f"_{kind.name}", None) or {ROW: self._row, ACTOR: self._actor}[kind]
        return self.choose(own, own, own, own, self._part, self._part, self._elsewhere)(kind, depth - 1)

    def computed(self):
        """One of the many operations that give something plain, which `value` would seldom come to."""
        core = self.dice.choice(self.kinds).core
        kind = self.choose(*[NUMBER, BOOLEAN, STRING] * 2, list_of(STRING), list_of(core), set_of(core))
        kind = TEXT if "text" in self.recipe and self.dice.random() < 0.08 else kind
        return getattr(self, f"_{kind.name}")(kind, 0)

    def _elsewhere(self, kind, depth):
        name = self.choose(None, *(each for each in self.names * 2 if each.kind == kind))
        if name and name.home == "var" and "actors" in self.recipe:
            other = self.steady(ACTOR, depth)
            return self.guarded(f"{other}.{name.text}", other, kind)
        if name and name.home == "slot":
            slot = self.slot_number()
            return self.guarded(f"slot({slot}).{name.text.removeprefix('game.')}", f"has_slot({slot})", kind)
        return f"({self.value(kind, depth)} if {self.value(BOOLEAN, depth)} else {self.value(kind, 0)})"

    def slot_number(self):
        return self.choose("-1", "1.5", "1000") if self.is_careless() else self.choose(0, 1, 1, "hash % 3")

    def _part(self, kind, depth):
        """An item of some collection."""
        holder = self.holder_of(kind)
        items = self.steady(holder, depth)
        if holder.key:
            key = self.steady(holder.key, 0)
            if self.dice.random() < 0.5:
                return self.guarded(f"{items}[{key}]", f"{key} in {items}", kind)
            return f"{items}.get({key}{self.choose('', f', {self.value(kind, 0)}')})"
        form = self.choose(
            "pick" if self.may_roll else "best", "best", *["index"] * 2 * (holder.name == "list")
        )
        if form == "index":
            index = self.choose(0, -1, f"{self.value(NUMBER, 0)} % len({items})")
            return self.guarded(f"{items}[{index}]", items, kind)
        if form == "pick":
            if self.dice.random() < 0.5:
                return self.guarded(f"pick({items})", items, kind)
            with self.setting(may_roll=False):
                weights = self._for_each(items, kind, NUMBER, "{} % 3 / 4")
            return self.guarded(f"pick({items}, weights={weights})", f"any({weights})", kind)
        call = f"{self.choose('min', 'max')}({items}{self.order(items, kind)}"
        return self.choose(self.guarded(f"{call})", items, kind), f"{call}, default={self.value(kind, 0)})")

    def _for_each(self, items, item, kind, form="{}"):
        with self.knowing(each := self.fresh(item)):
            return f"[{form.format(self.value(kind, 1))} for {each.text} in {items}]"

    def order(self, items, item):
        """The `by=` that these items need, or may have."""
        if item.has_order and self.dice.random() < 0.5:
            return ""
        key, form = self.choose((NUMBER, "{} % 2"), (NUMBER, "{}"), (STRING, "{}"), (list_of(NUMBER), "{}"))
        return f", by={self._for_each(items, item, key, form)}{'[1:]' * self.is_careless()}"

    def head(self, depth=1, source=None):
        """The `NAMES in VALUES` of a loop, and its names. `source` is a variable to go through."""
        kind = source.kind if source else self.choose(*(self.any_kind() for _ in range(5)), STRING)
        items = source.text if source else self.value(kind, depth)
        each, number = self.fresh(kind.member), self.fresh(NUMBER)
        one, pair = each.text, f"{number.text}, {each.text}"
        options = [(f"{one} in {items}", each)] * 5 + [
            (f"{pair} in enumerate({items}{self.choose('', f', {self.small()}')})", number, each),
            (
                f"{pair} in zip({self.choose(self._range(), self.value(list_of(NUMBER), 0))}, {items})",
                number,
                each,
            ),
            (f"{one} in reversed({items})", each),
            (f"{number.text} in {self._range() if not source else f'range(len({items}))'}", number),
        ]
        if kind.key:
            item = self.fresh(kind.item)
            both = f"{one}, {item.text}"
            options += [(f"{both} in {items}.items()", each, item)] * 2 + [
                (f"{item.text} in {items}.values()", item),
                (f"{one} in {items}.keys()", each),
                (f"{number.text}, ({both}) in enumerate({items}.items())", number, each, item),
            ]
            options += [(f"{both} in sorted({items}.items())", each, item)] * kind.item.has_order
        elif kind.name == "list" and kind.item.name == "list":
            first, second, row = self.fresh(kind.item.item), self.fresh(kind.item.item), each.text
            pairs = items if self.is_careless() else f"[{row}[:2] for {row} in {items} if len({row}) > 1]"
            options += [(f"{first.text}, {second.text} in {pairs}", first, second)] * 2
        text, *names = self.dice.choice(options)
        return text, names

    def _range(self):
        step = self.choose("1", "2", "-1", "-2", "hash % 3" if self.is_careless() else "3")
        bounds = self.choose(
            [self.small(low=-1)], [self.small(), self.small()], [self.small(), self.small(), step]
        )
        return f"range({', '.join(bounds)})"

    def comprehension(self, depth, *kinds):
        """Without its brackets. It gives one kind of item, or keys and values."""
        clauses = ""
        with self.setting(names=self.names):
            for _ in range(self.choose(1, 1, 1, 2)):
                head, names = self.head(min(depth, 1))
                self.names = self.names + names * 3
                clauses += f" for {head}" + self.choose("", "", f" if {self.value(BOOLEAN, 1)}")
            return ": ".join(self.value(each, min(depth, 1)) for each in kinds) + clauses

    def _cut(self, items):
        return f"({items}){self.choose('[:6]', '[-6:]')}"

    def _slice(self, items):
        start, stop = (self.choose("", self.small()) for _ in range(2))
        step = self.choose("", "", ":2", ":-1", ":-2", ":hash % 2" if self.is_careless() else ":1")
        return f"{items}[{start}:{stop}{step}]"

    def _list(self, kind, depth):
        item, same = kind.item, lambda: self.value(kind, depth)
        holder = self.choose(kind, self.holder_of(item), set_of(item))

        def members(write=self.value):
            return write(holder, depth) + ".values()" * bool(holder.key)

        def in_order():
            items, reverse = members(self.steady), self.choose("", ", reverse=true", ", reverse=floor")
            return f"sorted({items}{self.order(items, item)}{reverse})"

        options = [
            lambda: self.literal(kind, lambda part: self.value(part, depth)),
            lambda: self._cut(f"{same()} + {same()}"),
            lambda: self._cut(self.choose("{} * {}", "{1} * {0}").format(same(), self.small())),
            lambda: self._slice(same()),
            lambda: self._cut(f"[{self.comprehension(depth, item)}]"),
            lambda: self._cut(f"list({self.comprehension(depth, item)})"),
            lambda: (
                f"{self.choose('list', 'reversed', 'shuffled' if self.may_roll else 'list')}({members()})"
            ),
            lambda: f"{same()}.copy()",
            in_order,
            in_order,
        ]
        if self.may_roll:
            options.append(lambda: f"shuffled({members()})")
        for each in self.kinds:
            if each.key == item:
                options.append(lambda each=each: f"{self.value(each, depth)}.keys()")
        by_item = {
            NUMBER: [self._range],
            STRING: [lambda: self._split(depth)] * 3 + [lambda: f"list({self.value(STRING, depth)})"],
            ACTOR: [
                lambda: f"actors({self.choose(*(each for each in self.phrases.machines if each != 'extra'))})"
            ]
            * 3,
            ROW: [lambda: "rows(data.items)", lambda: "data.items.values()"],
        }
        options += by_item.get(item, [])
        if item == STRING and "rows" in self.recipe:
            options += [lambda: self._cell("tags", kind, depth), lambda: "list(data.items)"]
        return self.dice.choice(options)()

    def _split(self, depth):
        arguments = '""' if self.is_careless() else self.choose("", '"a"', '","', '" ", 1')
        return f"{self.value(STRING, depth)}.split({arguments})"

    def _set(self, kind, depth):
        same = lambda: self.value(kind, depth)  # noqa: E731
        return self.choose(
            lambda: f"set({self.value(list_of(kind.item), depth)})",
            lambda: f"({same()} {self.choose('&', '-')} {same()})",
            lambda: f"set({self._cut(f'list({same()} | {same()})')})",
            lambda: f"set({self._cut(f'list({{{self.comprehension(depth, kind.item)}}})')})",
        )()

    def _dict(self, kind, depth):
        same = lambda: self.value(kind, depth)  # noqa: E731
        return self.choose(
            lambda: self.literal(kind, lambda part: self.value(part, depth)),
            lambda: (
                f"dict(zip({self.value(list_of(kind.key), depth)}, {self.value(list_of(kind.item), depth)}))"
            ),
            lambda: f"dict({self._cut(f'({same()} | {same()}).items()')})",
            lambda: f"dict({self._cut(f'{{{self.comprehension(depth, kind.key, kind.item)}}}.items()')})",
        )()

    def _cell(self, column, kind, depth):
        row = self.steady(ROW, depth)
        return self.guarded(self.choose(f"{row}.{column}", f'{row}["{column}"]'), row, kind)

    def _float(self, kind, depth):
        def search():
            items = self.choose(STRING, self.any_kind("list"), self.any_kind("list"))
            within, item = self.steady(items, depth), self.steady(items.member, depth)
            found = self.guarded(f"{within}.index({item})", f"{item} in {within}", kind)
            return self.choose(found, f"{within}.count({item})")

        def parsed():
            text = self.steady(STRING, depth)
            word = self.choose("int", "float")
            return self.guarded(f"{word}({text}) % 7", f"{text}.strip().isdigit()", kind)

        numbers = self.choose(list_of(NUMBER), set_of(NUMBER), list_of(BOOLEAN))
        options = [
            lambda: f"len({self.value(self.choose(STRING, self.any_kind(), self.any_kind()), depth)})",
            lambda: f"(({self.value(kind, depth)} {self.choose(*'+-*')} {self.value(kind, depth)}) % 7)",
            lambda: f"(sum({self.value(numbers, depth)}{self.choose('', ', 2')}) % 7)",
            lambda: f"(sum({self.comprehension(depth, kind)}) % 7)",
            lambda: f"{self.value(STRING, depth)}.find({self.value(STRING, 0)})",
            lambda: f"int(({self.value(kind, depth)} - 3) / 2)",
            lambda: f"float(str({self.value(kind, depth)}))",
            lambda: "(hash % 5)",
            lambda: f"({parsed()})",
            search,
            search,
        ]
        if self.may_roll:
            options += [lambda: "int(random(0, 5))"] * 2
        if "rows" in self.recipe:
            column = '"level"' if self.is_careless() else '"low" if flag else "high"'
            options += [
                lambda: self._cell("price", kind, depth),
                lambda: f"rows(data.loot)[hash % 4][{column}]",
                lambda: "rows(data.loot).count(rows(data.loot)[hash % 4])",
            ]
        return self.dice.choice(options)()

    def _bool(self, kind, depth):
        some = self.any_kind()
        compared = self.choose(some, some, some.core)
        options = [
            lambda: (
                f"({self.value(some.member, depth)} {self.choose('in', 'not in')} {self.value(some, depth)})"
            ),
            lambda: f"({self.value(some.member, 0)} in {self.value(some, 0)})",
            lambda: f"({self.value(compared, depth)} {self.choose('==', '!=')} {self.value(compared, 0)})",
            lambda: f"({self.value(some, depth)} in set({self.value(list_of(some), 0)}))",
            lambda: f"({self.value(some, depth)} == {self.value(some, 0)})",
            lambda: f"(not {self.value(some, depth)})",
            lambda: f"({self.value(NUMBER, depth)} {self.choose('<', '>=', '==')} {self.value(NUMBER, 0)})",
            lambda: f"({self.value(kind, depth)} {self.choose('and', 'or')} {self.value(some, depth)})",
            lambda: f"{self.choose('any', 'all')}({self.comprehension(depth, kind)})",
            lambda: (
                f"{self.choose('any', 'all')}({self.value(list_of(self.choose(kind, NUMBER, some)), depth)})"
            ),
            *(
                lambda sign=sign: f"({self.value(STRING, depth)} {sign} {self.value(STRING, 0)})"
                for sign in ("<", "<=", ">", ">=", "in")
            ),
            lambda: (
                f"{self.value(STRING, depth)}.{self.choose('starts', 'ends')}with({self.value(STRING, 0)})"
            ),
            lambda: self.choose(
                self.phrases.button(), "floor", "flag", "chance(0.5)" if self.may_roll else "flag"
            ),
        ]
        if "rows" in self.recipe:
            options += [
                lambda: self._cell("rare", kind, depth),
                lambda: f"({self.value(STRING, 0)} in data.items)",
            ]
        if "slots" in self.recipe:
            options += [lambda: f"has_slot({self.slot_number()})"]
        return self.dice.choice(options)()

    def _str(self, kind, depth):
        same = lambda: self.value(kind, depth)  # noqa: E731
        shown = self.choose(NUMBER, *(each for each in self.kinds if each.core not in (TEXT, ROW, ACTOR)))
        method = self.choose("upper", "lower", "capitalize", "title", "strip", "lstrip", "rstrip")

        def character():
            text = self.steady(kind, depth)
            return self.guarded(f"{text}[{self.choose(0, -1)}]", f'{text} != ""', kind)

        options = [
            lambda: self._cut(f"{same()} + {same()}"),
            lambda: self._cut(f"{same()} * {self.small()}"),
            lambda: self._slice(same()),
            lambda: self._cut(
                f"{same()}.join({self.value(self.choose(list_of(kind), set_of(kind)), depth)})"
            ),
            lambda: self._cut(f"{same()}.replace({self.value(kind, 0)}, {self.value(kind, 0)})"),
            lambda: self._cut(f"str({self.value(shown, depth)})"),
            lambda: f"{same()}.{method}()",
            lambda: f"{same()}.{method}()",
            lambda: f'{same()}.{self.choose("", "l", "r")}strip("a ")',
            character,
        ]
        if "rows" in self.recipe:
            options += [lambda: self._cell(self.choose("name", "label"), kind, depth)]
        return self.dice.choice(options)()

    def _text(self, kind, depth):
        """It is made of no variable's text, since text cannot be cut."""
        string, number, inner = self.value(STRING, depth), self.value(NUMBER, depth), self.literal(TEXT)
        return self.choose(
            f"tr({string})",
            f'tr("b", n={number})',
            f'tr("c", who={inner}, n={number}, what={string})',
            f'tr("c", what={string}, n={number}, who={inner})',
            f"({string} + {inner})",
            f"({inner} + {string} + {self.literal(TEXT)})",
            "f\"{hash % 3}{tr('a')}!\"",
            f"{string}.join([{inner}, {self.literal(STRING)}, {self.literal(TEXT)}][:{self.small()}])",
        )

    def _row(self, kind, depth):
        key = self.steady(STRING, depth)
        return self.choose(
            f"data.items.get({key})", self.guarded(f"data.items[{key}]", f"{key} in data.items", kind)
        )

    def _actor(self, kind, depth):
        return self.choose(self._part(kind, depth), "(actors(main)[-1] if count(main) else pal)")
