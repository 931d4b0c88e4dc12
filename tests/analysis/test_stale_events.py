"""The warning for a state that two events enter and leave in one tick, held against what a run does."""

import re
import textwrap
from itertools import product
from random import Random

import pytest

from cavort.devtools.check.paths import check
from tests.support import make_game, start, write

BOTH = "send(spotted); send(done)"


def guard(sending=BOTH, patrol="on spotted -> chase", chase="on done -> patrol", top="", more=""):
    """`chase` prints how long it lasted."""
    return f"""
machine guard:
    input go
    event spotted(near = true), done(why = "lost"), other
    on other: pass
    def alarm(ends = true):
        send(spotted)
        if ends: send(done)
    {top}
    state patrol:
        tick:
            if pressed(go): {sending}
        {patrol}
    state chase:
        exit: print("lasted", age)
        {chase}
        after 3 -> patrol
    {more}
"""


def outcome(cli, folder, subject):
    write(folder / "i.inputs", "2 go\n3 -\n12 -\n")
    run = cli(f"run {subject} --headless --inputs i.inputs").stdout
    return cli(f"check {subject}").output.count("[stale-event]"), "lasted 0" in run


@pytest.mark.parametrize(
    ("parts", "stale"),
    [
        ({}, True),
        ({"sending": "alarm()"}, True),
        ({"sending": "alarm(false)"}, False),
        ({"sending": "send(spotted); send(other); send(done, to=self)"}, True),
        ({"sending": "send(spotted, to=guard); send(done, to=guard)"}, True),
        ({"sending": "send(spotted, to=guard); send(done)"}, True),
        ({"sending": "send(done); send(spotted)"}, False),
        ({"sending": "send(spotted); send(spotted)", "chase": "on spotted -> patrol"}, True),
        ({"sending": "send(spotted); send(spotted)"}, False),
        ({"sending": "send(spotted)\n            if pressed(go): send(done)"}, True),
        ({"sending": "send(spotted)\n            elif age > 99: send(done)"}, False),
        ({"chase": "on done if age > 0 -> patrol"}, False),
        ({"chase": "on done if age < 5 -> patrol"}, True),
        ({"chase": 'on done(why) if why == "lost" -> patrol'}, True),
        ({"chase": 'on done(why) if why == "caught" -> patrol'}, False),
        ({"chase": "on done -> stay", "more": "on done -> patrol"}, False),
        ({"chase": "on done: pass"}, False),
        ({"chase": "", "top": "on done -> patrol"}, True),
        ({"patrol": "on spotted(near) if not near -> chase"}, False),
        ({"patrol": "on spotted -> push chase", "chase": "on done -> pop"}, True),
        ({"chase": "on done -> push rest", "more": "state rest: after 2 -> pop"}, False),
        ({"patrol": "on spotted -> which", "more": "choice which: else -> chase"}, True),
        ({"patrol": "after 5 -> rest", "more": "state rest: on spotted -> chase"}, False),
        ({"sending": "pass", "top": f"enter: {BOTH}"}, True),
        ({"sending": "pass", "patrol": f"on spotted -> chase\n        when go -> stay: {BOTH}"}, True),
        ({"sending": "pass", "top": f"tick:\n        if go and active(patrol): {BOTH}"}, True),
        ({"sending": "pass", "top": f"tick:\n        if active(chase): {BOTH}"}, False),
        (
            {
                "sending": "pass",
                "patrol": "when go -> rest: send(spotted)",
                "more": "state rest:\n        enter: send(done)\n        on spotted -> chase",
            },
            True,
        ),
    ],
)
def test_the_warning_agrees_with_a_run(parts, stale, cli, tmp_path):
    write(tmp_path / "guard.fsm", guard(**parts))
    assert outcome(cli, tmp_path, "guard.fsm") == (stale, stale)


@pytest.mark.parametrize(
    ("sending", "stale"),
    [
        ("send(spotted, to=guard); send(done, to=guard)", True),
        ("send(spotted, to=one); send(done, to=one)", True),
        ("tell(one)", True),
        ("send(spotted, to=one); send(done, to=two)", False),
        ("let g = one; send(spotted, to=g); g = two; send(done, to=g)", False),
        ("let g = one; one = two; send(spotted, to=g); send(done, to=one)", False),
    ],
)
def test_events_for_another_machine(sending, stale, cli, tmp_path):
    main = f"""
        machine main:
            input go
            var one: guard = none, two = none
            def tell(whom): send(spotted, to=whom); send(done, to=whom)
            enter: one = spawn(guard); two = spawn(guard)
            when pressed(go) -> stay: {sending}
    """
    make_game(tmp_path, textwrap.dedent(main) + guard("pass"))
    assert outcome(cli, tmp_path, ".") == (stale, stale)


def test_layers_hear_events_side_by_side(cli, tmp_path):
    text = """
        machine guard:
            input go
            event spotted, done
            when pressed(go) -> stay: send(spotted); send(done)
            layer voice:
                state quiet: on done -> talking
                state talking: after 2 -> quiet
            layer legs:
                state patrol: on spotted -> chase
                state chase:
                    exit: print("lasted", age)
                    {} -> patrol
    """
    for arrow, stale in (("on done", True), ("after 3", False)):
        write(tmp_path / "guard.fsm", text.format(arrow))
        assert outcome(cli, tmp_path, "guard.fsm") == (stale, stale)


def test_an_outer_arrow_may_win_on_an_event_that_only_sometimes_follows(cli, tmp_path):
    sending = "send(spotted)\n            if pressed(go):\n                if age > 60: send(done)"
    write(tmp_path / "guard.fsm", guard(sending, chase="", top="on done -> patrol"))
    assert "stale-event" not in cli("check guard.fsm").output


def test_the_message_and_how_to_allow_it(cli, tmp_path):
    write(tmp_path / "guard.fsm", guard())
    output = cli("check guard.fsm --strict", 1).output
    assert "guard.fsm:11:44: warning: `done` arrives on the same tick as the `spotted`" in output
    assert "enters `chase` and leaves it again at once, by the arrow at line 15" in output
    write(tmp_path / "guard.fsm", guard(f"{BOTH}  # allow: stale-event"))
    cli("check guard.fsm --strict")


def random_receiver(dice):
    """Its text, and the states of each layer. The event `to_STATE` leads to each of them."""
    layers = dice.choice([["abcd"], ["ab", "cd"]])
    guards = ("", "", "", " if age > 0", " if age == 0", " if false")

    def arrows(targets, most, indent):
        moves = [*targets, *targets, "stay", f"push {targets[0]}", "pop"]
        events = (dice.choice(["first", "second"]) for _ in range(dice.randint(0, most)))
        return [f"{indent}on {event}{dice.choice(guards)} -> {dice.choice(moves)}" for event in events]

    lines = ["machine m:", " event first, second, to_a, to_b, to_c, to_d, to_z", " on to_z -> z"]
    lines += [*(f" on to_{name} -> {name}" for name in "abcd"), " state home:", *arrows("abcdz", 1, "  ")]
    for number, names in enumerate(layers):
        lines.append(f"  {'layer' if len(layers) > 1 else 'state'} part{number}:")
        for name in names:
            lines += [f"   state {name}:", f'    exit: print("{name}", age)', *arrows(f"{names}z", 2, "    ")]
    lines += [*arrows("abcdz", 1, "  "), " state z:", '  exit: print("z", age)', *arrows("abcd", 1, "  ")]
    lines += ["machine sender:", " enter: send(first, to=m); send(second, to=m)"]
    return "\n".join(lines), layers


def test_what_is_reported_of_a_random_machine_can_happen(tmp_path):
    reports = 0
    for seed in (*range(100), 575, 686, 750, 1191, 3709):  # the last five have layers that interfere
        text, layers = random_receiver(Random(seed))
        diagnostics = (each for each in check(write(tmp_path / "m.fsm", text)) if each.code == "stale-event")
        if not (named := {re.search(r"enters `(\w+)`", each.message)[1] for each in diagnostics}):
            continue
        world, actor = start(tmp_path, text)
        fresh, seen = world.snapshot(), set()
        for states in [*product(*layers), "z"]:
            world.restore(fresh)
            for events in [*([f"to_{each}"] for each in states), [], ["first", "second"]]:
                for event in events:
                    actor.send(event)
                effects = world.step()
            seen |= {each.values[0] for each in effects}
        assert {f"{name} 0" for name in named} <= seen, text
        reports += 1
    assert reports > 15
