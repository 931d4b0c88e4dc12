"""A program's random collections, and statements that change them, loop over them and pass them on."""

from tests.reference.expressions import Expressions, Name
from tests.reference.kinds import ACTOR, BOOLEAN, NUMBER, ROW, STRING, TEXT, list_of, random_collection

_ROOM = 6  # a collection grows only while it is shorter


def _indented(lines):
    return [f"    {line}" for line in lines]


def _only_if(guards, lines):
    return [f"if {' and '.join(guards)}:", *_indented(lines)] if guards else lines


class Statements:
    """Every machine of a program has the same variables, of few types, so that values often meet."""

    def __init__(self, phrases):
        self.phrases, self.dice, self.recipe = phrases, phrases.dice, phrases.recipe
        optional = {"actors": ACTOR, "rows": ROW, "text": TEXT}
        cores = [
            self.dice.choice((NUMBER, NUMBER, STRING, STRING, BOOLEAN)),
            self.dice.choice((NUMBER, STRING)),
        ]
        plain = [random_collection(self.dice, each) for each in cores]
        special = [core for feature, core in optional.items() if feature in self.recipe]
        kinds = plain + [random_collection(self.dice, each) for each in special]
        own = [*kinds, self.dice.choice(kinds), NUMBER, STRING, *(each for each in special if each != ACTOR)]
        self.declared = [Name(f"v{n}", kind, "var") for n, kind in enumerate(own)]
        self.declared += [
            Name(f"game.g{n}", kind, "game") for n, kind in enumerate(self.dice.sample(kinds, 2))
        ]
        self.declared += [Name("fixed", plain[0], "const")]
        if "slots" in self.recipe:
            self.declared += [Name(f"game.s{n}", kind, "slot") for n, kind in enumerate([*plain, NUMBER])]
        self.parcel = self.dice.choice(kinds)  # what the event of that name carries
        self.write = Expressions(phrases, self.declared)
        self.choose, self.value = self.write.choose, self.write.value
        self._focus = None  # the variable that this block is mostly about
        self._in_loop = self._in_def = self._drawing = False

    def _declarations(self, words):
        for name in self.declared:
            if name.home in words:
                is_empty = name.kind.core == ACTOR or (name.home != "const" and self.dice.random() < 0.25)
                first = name.kind.empty if is_empty else self.write.literal(name.kind)
                yield f"{words[name.home]} {name.text.removeprefix('game.')}: {name.kind} = {first}"

    def game_declarations(self):
        return _indented(self._declarations({"game": "var", "slot": "slot var"}))

    def machine_declarations(self):
        lines = [*self._declarations({"var": "var", "const": "const"})]
        lines += [f"event parcel(load: {self.parcel} = {self.parcel.empty})"]
        given = self._focus = Name("given", self.parcel, "local")
        with self.write.knowing(given):
            self._in_def = True
            lines += ["def rework(given):", *_indented([*self._block(1), "print(given)"])]
            self._in_def = False
        load = self._focus = Name("load", self.parcel, "local")
        with self.write.knowing(load):
            return [*lines, "on parcel(load):", *_indented(["print(load)", *self._block(1), "print(load)"])]

    def test(self):
        return self.value(BOOLEAN)

    def actions(self):
        self._focus = self.dice.choice([each for each in self._variables() if each.kind.item])
        return self._block(2)

    def case(self):
        """A few operations or statements. Half of all cases leave guards out."""
        self._focus = self.dice.choice([each for each in self._variables() if each.kind.item])
        with self.write.setting(names=self.write.names, carelessness=self.choose(0, 0.6)):
            return self.choose(
                *[lambda: self._print(*(self.write.computed() for _ in range(3)))] * 4,
                *(self._change, self._change, self._copy, self._copy, self._spawn, self._leave, self._slots),
                lambda: self._loop(0),
            )()

    def drawing(self):
        """It changes only its own `let`s."""
        name = self._focus = self.write.fresh(self.write.any_kind())
        with self.write.setting(carelessness=0):
            lines = [f"let {name.text}: {name.kind} = {self.value(name.kind)}"]
            with self.write.knowing(name):
                self._drawing = True
                lines += self._loop(1)
                self._drawing = False
        return lines

    def _variables(self):
        homes = ("local",) if self._drawing else ("local", "var", "game", "slot")
        return [each for each in self.write.names if each.home in homes]

    def _variable(self):
        return self._focus if self.dice.random() < 0.65 else self.dice.choice(self._variables())

    def _block(self, depth):
        with self.write.setting(names=self.write.names):
            return [
                line for _ in range(self.dice.randint(1, 2 + (depth > 0))) for line in self._statement(depth)
            ]

    def _statement(self, depth):
        options = [self._change] * 6 + [self._copy, self._copy, self._show, self._show]
        options += [lambda: self._loop(depth - 1)] * 3 * (depth > 0)
        options += [lambda: _only_if([self.test()], self._block(depth - 1))] * (depth > 0)
        options += [self._jump] * 2 * self._in_loop
        if not self._drawing:
            options += [self._send] + [lambda: [f"rework({self.value(self.parcel, 0)})"]] * (not self._in_def)
            options += [self._spawn, self._spawn, self._leave] * ("actors" in self.recipe)
            options += [self._slots] * 3 * ("slots" in self.recipe)
        return self.dice.choice(options)()

    def _loop(self, depth):
        source = self._variable()
        head, names = self.write.head(
            source=source if source.kind.item and self.dice.random() < 0.6 else None
        )
        outer, self._in_loop = self._in_loop, True
        with self.write.knowing(*names):
            body = self._block(depth) + self._print(*(each.text for each in names), "random()")
        self._in_loop = outer
        return [f"for {head}:", *_indented(body)]

    def _jump(self):
        return [f"if {self.value(BOOLEAN, 1)}: {self.choose('break', 'continue')}"]

    def _print(self, *values):
        return [f'draw_text("{len(values)}", 0, 0)' if self._drawing else f"print({', '.join(values)})"]

    def _show(self):
        kind = self.choose(self.write.any_kind(), self.dice.choice(self.write.kinds), NUMBER, BOOLEAN, STRING)
        if self._drawing:
            return [f"draw_text(str({self.value(NUMBER)}), 0, 0)"]
        return self._print(self.value(kind, 3), self.write.computed(), self._variable().text)

    def _copy(self):
        """A copy of a variable or a part, which later statements of the block can read and change."""
        guards, place, kind = self._place(self._variable())
        source = f"{place} if {' and '.join(guards)} else {self.value(kind, 0)}" if guards else place
        name = self.write.fresh(kind)
        line = f"let {name.text}: {kind} = {source}"
        self.write.names = self.write.names + [name] * 2
        focus, self._focus = self._focus, self.choose(self._focus, name)
        lines = [line, *self._change(), *self._print(name.text, focus.text)]
        self._focus = focus
        return lines

    def _place(self, name):
        """A variable or a part of one, with the conditions under which that is there."""
        guards, place, kind = [], name.text, name.kind
        while kind.name in ("list", "dict") and self.dice.random() < (0.6 if kind.item.item else 0.2):
            # A part that is a collection is named again, in guards.
            with self.write.setting(may_roll=not kind.item.item):
                guard, index = self._index(place, kind)
            guards, place, kind = guards + guard, f"{place}[{index}]", kind.item
        return guards, place, kind

    def _index(self, place, kind):
        if not kind.key:
            index = self.choose(0, -1, f"{self.value(NUMBER, 1)} % len({place})")
            return ([], self.write.small()) if self.write.is_careless() else ([place], index)
        if self.dice.random() < 0.6:
            words = ["min", "max", *["pick"] * self.write.may_roll]
            return [place], f"{self.choose(*words)}({place})"
        key = self.write.steady(kind.key, 0)
        return [f"{key} in {place}"] * (not self.write.is_careless()), key

    def _change(self):
        guards, place, kind = self._place(self._variable())
        if kind.item:
            more, line = self.choose(self._growth, self._growth, self._loss, self._loss, self._rewrite)(
                place, kind
            )
        elif kind == NUMBER:
            more, line = [], f"{place} {self.choose('=', '+=', '-=')} {self.value(kind)} % 5"
        else:
            more, line = [], f"{place} = {self.value(kind)}"
        return _only_if(guards + more, [line])

    def _growth(self, place, kind):
        item, same = self.value(kind.item), self.choose(place, self.value(kind, 1), self.value(kind, 1))
        if kind.key:
            options = [f"[{self.value(kind.key, 1)}] = {item}"] * 3 + [f".update({same})", f" |= {same}"]
        elif kind.name == "set":
            listed = self.value(list_of(kind.item), 1)
            options = [f".add({item})"] * 3 + [f".update({same})", f".update({listed})", f" |= {same}"]
        else:
            options = [f".append({item})"] * 3 + [f".insert({self.write.small()}, {item})"] * 2
            options += [f".extend({same})", f" += {same}", f" = {place} + {same}", f" = {same} + {place}"]
        return [f"len({place}) < {_ROOM}"], place + self.dice.choice(options)

    def _loss(self, place, kind):
        takers = [each.text for each in self._variables() if each.kind == kind.item]
        taker = self.choose("", *(f"{each} = " for each in takers))
        filled = [place] * (not self.write.is_careless())
        if kind.name != "set" and self.dice.random() < 0.5:
            guard, index = self._index(place, kind)
            return guard, self.choose(f"del {place}[{index}]", f"{taker}{place}.pop({index})")
        if kind.key:
            return [], f"{taker}{place}.pop({self.value(kind.key, 1)}, {self.value(kind.item, 0)})"
        member = self.write.steady(kind.item, 1)
        options = [
            (filled, f"{taker}{place}.pop()"),
            ([f"{member} in {place}"] * len(filled), f"{place}.remove({member})"),
            (filled, f"{place}.remove(pick({place}))"),
        ]
        if kind.name == "set":
            options += [([], f"{place}.discard({member})"), (filled, f"{place}.discard(pick({place}))")]
            options += [([], f"{place} {self.choose('-=', '&=')} {self.value(kind, 1)}")]
        return self.dice.choice(options)

    def _rewrite(self, place, kind):
        options = [f" = {self.value(kind)}"] * 3 + [self.choose(".clear()", f" = {kind.empty}")]
        if kind.name == "list":
            order = [self.write.order(place, kind.item), self.choose("", ", reverse=true")]
            options += [".reverse()", f".sort({''.join(order).removeprefix(', ')})"]
        return [], place + self.dice.choice(options)

    def _send(self):
        to = self.choose("pal", "game.chosen", *self.phrases.machines) if "actors" in self.recipe else "self"
        return ["if fuel > 0:", "    fuel -= 1", f"    send(parcel({self.value(self.parcel, 1)}), to={to})"]

    def _spawn(self):
        machines = [each for each in self.phrases.machines if each != "extra"]
        listed = (
            "[" + ", ".join(f'"{each}"' for each in machines + ["ghost"] * self.write.is_careless()) + "]"
        )
        machine = self.choose(*machines, f"pick({listed})", f"{listed}[hash % len({listed})]")
        given = self.dice.choice([each for each in self.declared if each.home == "var"])
        spawn = f"spawn({machine}, pal={self.phrases.me}, {given.text}={self.value(given.kind, 1)})"
        guards, line = self._enlist(spawn)
        return _only_if([*guards, "game.spawned < 5"], ["game.spawned += 1", line])

    def _enlist(self, actor):
        """A line that puts an actor into some collection, and its guards."""
        holders = [each for each in self._variables() if each.kind.item and each.kind.core == ACTOR]
        guards, place, kind = self._place(self.dice.choice(holders))
        if kind.item != ACTOR:
            return guards, f"{place if kind == ACTOR else 'pal'} = {actor}"
        form = {"list": ".append({1})", "set": ".add({1})", "dict": "[{0}] = {1}"}[kind.name]
        return [*guards, f"len({place}) < {_ROOM}"], place + form.format(
            kind.key and self.value(kind.key, 0), actor
        )

    def _leave(self):
        """It leaves itself behind in collections, to be dropped from."""
        name = self.dice.choice(
            [each for each in self.declared if each.kind.item and each.kind.core == ACTOR]
        )
        full = self.write.literal(name.kind, lambda part: self.value(part, 0))
        return [f"{name.text} = {full}", *self._spawn(), "if hash % 4 < 2 and count(main) > 1: remove()"]

    def _slots(self):
        """Words of slots, with changes to slot variables between them."""
        before, lines = self._focus, []
        self._focus = self.dice.choice([each for each in self.declared if each.home == "slot"])
        for _ in range(self.dice.randint(1, 3)):
            slot, name = self.write.slot_number(), self._focus.text.removeprefix("game.")
            filled = [f"has_slot({slot})"] * (not self.write.is_careless())
            lines += self._change() if self.dice.random() < 0.6 else []
            lines += self.choose(
                *[[f"save_slot({slot})"]] * 3,
                *[_only_if(filled, [f"load_slot({slot})"])] * 2,
                *[_only_if(filled, [f"print(slot({slot}).{name})"])] * 2,
                [self.choose(f"delete_slot({slot})", "new_game()")],
            )
        self._focus = before
        return lines
