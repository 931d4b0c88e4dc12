"""Random conditions and actions. Actions leave a trace of the order they ran in."""

from tests.reference.recipes import BUTTONS
from tests.reference.statements import Statements


class Phrases:
    def __init__(self, dice, recipe, machines):
        self.dice, self.recipe, self.machines = dice, recipe, machines
        self.states = []  # the names that may be asked about
        self.me = "self"  # an actor of `main` that this machine can name
        self.marks = 0
        self.collections = Statements(self) if "collections" in recipe else None

    def pick(self, *options, **by_feature):
        """One of the options, or of those listed under a feature that is switched on."""
        allowed = [each for name, listed in by_feature.items() if name in self.recipe for each in listed]
        return self.dice.choice([*options, *allowed])

    def button(self):
        return self.dice.choice(BUTTONS[: self.recipe.buttons])

    def test(self):
        button, state, small = self.button(), self.dice.choice(self.states), self.dice.randint(0, 4)
        watched = self.pick(button, "floor", f"active({state})", f"pressed({button})", "since(floor) == 2")
        return self.pick(
            *(button, f"not {button}", f"pressed({button})", f"released({button})", "floor", "not floor"),
            *(f"distance < {small}", f"age >= {small}", f"age({state}) > {small}", f"active({state})"),
            actions=[f"hash % 5 < {small}", "flag", "near(reach)", "stick > 0", f"hash % 4 in (0, {small})"],
            buffers=[f"pressed({button}, within={small})"] * 4 + [f"pressed({button}, within=distance)"],
            since=[f"since({watched}) {self.pick('<', '>', '==')} {small}"] * 3,
            previous=[f"previous({state})", f"not previous({state})"] * 2,
            random=["chance(0.4)", "random(1, 5) < 2"],
            actors=["(pal and pal.hash % 2)", f"pal is {self.pick(*self.machines)}", "game.total % 3 == 0"],
        )

    def condition(self):
        if self.collections and self.dice.random() < 0.4:
            return f"{self.test()} {self.pick('and', 'or')} {self.collections.test()}"
        form = self.pick("{}", "{}", "{} and {}", "{} and {}", "{} or {}", "{} and not ({} or {})")
        return form.format(self.test(), self.test(), self.test())

    def button_condition(self):
        """A condition that cannot hold without its button, so the compiler can index it."""
        button = self.button()
        edges = (button, f"pressed({button})", f"pressed({button})", f"released({button})")
        first = self.pick(*edges, buffers=[f"pressed({button}, within=2)"])
        form = self.pick("{0}", "{0} and {1}", "{0} and {1}", "{1} and {0}", "({0} or {2}) and {1}")
        return form.format(first, self.test(), f"pressed({self.button()})")

    def probe(self):
        state = self.dice.choice(self.states)
        return self.pick(
            *("age", "age", f"age({state})", f"active({state})", self.test(), 'f"{hash:04}/{flag}"'),
            previous=[f"previous({state})"] * 2,
            since=["min(since(floor), 99)"],
            actors=["pal", "(pal.hash if pal else -1)", "game.total"],
        )

    def actions(self, *values):
        """The lines of a block, which also prints these values."""
        self.marks += 1
        lines = [f"mark({self.marks})", f"print({', '.join((str(self.marks), self.probe(), *values))})"]
        while self.dice.random() < 0.35:
            lines += self._effect()
        if self.collections and self.dice.random() < 0.6:
            lines += self.collections.actions()
        return lines

    def _effect(self):
        machine, size = self.pick(*self.machines), self.dice.randint(0, 3)
        message = self.pick("ping()", "hit()", f"hit({size})", "hit(hash % 4, self)", "hit(source=pal)")
        # Sends and spawns are rationed, since each can set off more.
        sending = ["if fuel > 0:", "    fuel -= 1"]
        spawning = ["if game.spawned < 8:", "    game.spawned += 1"]
        keep = "" if machine == "extra" else self.pick("", "pal = ")
        spawn = [*spawning, f"    {keep}spawn({machine}, pal={self.me}, hash=hash)"]
        return self.pick(
            ["flag = not flag"],
            [f"let old = hash % 7; mark({size}); hash += old"],
            [f"if {self.test()}: mark(1)", f"elif {self.test()}: mark(2)", "else: flag = true"],
            events=[[*sending, f"    send({message})"]],
            freeze=[[f"if hash % 3 == 0: freeze({size})"]],
            controllers=[[f"if hash % 4 == 0: controller = {size % 3}"]],
            screens=[spawn] * 2,
            actors=[
                spawn,
                [*sending, f"    send({message}, to={self.pick('pal', 'pal', 'game.chosen', machine)})"],
                ["game.total = (game.total * 3 + hash) % 1009"],
                [self.pick(f"game.chosen = {self.me}", "pal = game.chosen")],
                ["if hash % 11 == 0: remove()"],
            ],
        )
