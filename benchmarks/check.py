"""`cavort check` on large machines, from the text to the last finding."""

from __future__ import annotations

import random
from collections.abc import Iterator

from benchmarks.measuring import Row, fastest
from cavort.analysis.checks import check_program
from cavort.language.build import build_program
from cavort.project.loading import vocabulary

STATES, RULES, BUTTONS = 500, 5000, 12


def large_machine(outer_rules: int) -> str:
    """Guards mix buttons, senses and ranges, so that some are shadowed and some cannot hold."""
    dice = random.Random(1)

    def rule(source: int) -> str:
        facts = [f"pressed(b{dice.randrange(BUTTONS)})", f"not b{dice.randrange(BUTTONS)}", "floor"]
        facts += [
            f"age > {dice.randrange(60)}",
            f"life < {dice.randrange(100)}",
            f"stance == {dice.randrange(50)}",
        ]
        guard = " and ".join(dice.sample(facts, dice.randint(2, 3)))
        if source < 0:
            guard = f"{facts[0]} and {facts[5]} and {facts[4]}"
        return f"when {guard} -> s{(source + dice.randrange(1, STATES)) % STATES}"

    lines = [f"input {', '.join(f'b{n}' for n in range(BUTTONS))}", "sense floor, life = 0, stance = 0"]
    lines += [rule(-1) for _ in range(outer_rules)]
    for state in range(STATES):
        lines += [f"state s{state}:", *(f"    {rule(state)}" for _ in range((RULES - outer_rules) // STATES))]
    return "\n    ".join(["machine large:", *lines])


def measure() -> Iterator[Row]:
    for outer_rules, title in ((0, "ten in each state"), (1000, "1,000 of them outermost")):
        text = large_machine(outer_rules)

        def load(text: str = text) -> object:
            return build_program(text, "large.fsm", vocabulary())

        def check(text: str = text) -> object:
            return check_program(build_program(text, "large.fsm", vocabulary()))

        loading, whole = fastest(lambda: load, lambda: check, rounds=3)
        detail = f"{whole / loading:.1f}x loading alone"
        yield Row(f"check 500 states, 5,000 rules, {title}", detail, whole, " s", at_most=2)
