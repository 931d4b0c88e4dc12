"""What `import cavort` offers."""

import ast
import inspect
import subprocess
import sys
import typing
from pathlib import Path

import pytest

import cavort
from tests.support import run, start, write

ANNOTATIONS = {"AnyText", "Tag", "CallingState"}
GUARD = """
    machine guard:
        input right, aim = 0.0
        sense distance = 99.0
        event hit(damage = 1)
        const reach = 50
        var x = 0, life = 3, name = "", friend: guard = none
        on hit(damage): life -= damage; game.score += 1; print("ouch", life)
        tick: x += right + aim
        state alive:
            state idle:
                when distance < reach -> attacking
            state attacking: pass

    machine stone: pass

    game:
        var score = 0
        const goal = 5
"""


def test_every_public_name_exists():
    assert all(getattr(cavort, name).__name__ == name for name in {*cavort.__all__} - ANNOTATIONS)
    assert all(typing.get_args(getattr(cavort, name)) for name in ANNOTATIONS)
    assert not hasattr(cavort, "Simulation")


def declared_in_the_stub():
    tree = ast.parse(Path(cavort.__file__).with_suffix(".pyi").read_text(encoding="utf-8"))
    return {each.name: each for each in tree.body if isinstance(each, ast.ClassDef | ast.FunctionDef)}


def members_of(declaration):
    return {
        each.name if isinstance(each, ast.FunctionDef) else each.target.id: each
        for each in declaration.body
        if isinstance(each, ast.FunctionDef | ast.AnnAssign)
    }


def parameters_of(declaration):
    empty = ast.parse("def declared(): pass")
    empty.body[0].args = declaration.args
    names = {}
    exec("from __future__ import annotations\n" + ast.unparse(empty), names)
    return plain_parameters(names["declared"])


def plain_parameters(function):
    return [(each.name, each.kind, each.default) for each in inspect.signature(function).parameters.values()]


def test_the_stub_declares_the_functions_as_they_are():
    declared = declared_in_the_stub()
    assert sorted({*declared, *ANNOTATIONS}) == sorted(cavort.__all__)
    for name, declaration in declared.items():
        real = getattr(cavort, name)
        if isinstance(declaration, ast.FunctionDef):
            assert parameters_of(declaration) == plain_parameters(real)
            continue
        for member, method in members_of(declaration).items():
            if isinstance(method, ast.FunctionDef) and not method.decorator_list:
                assert parameters_of(method) == plain_parameters(getattr(real, member)), member


def test_objects_show_only_what_the_stub_and_the_manual_have(tmp_path):
    world, guard = start(tmp_path, GUARD)
    crowd = cavort.Crowd(world, cavort.load(write(tmp_path / "dot.fsm", "machine dot: pass")), 1)
    manual = (Path(__file__).parents[2] / "docs/reference/python.md").read_text(encoding="utf-8")
    declared = declared_in_the_stub()
    for each in (world, guard, guard.machine, world.snapshot(), crowd):
        kind = type(each).__name__
        shown = {name for name in dir(each) if not name.startswith("_")}
        assert shown == {name for name in members_of(declared[kind]) if not name.startswith("_")}
        assert [name for name in shown if not hasattr(each, name)] == []
        assert [name for name in shown if f"`{kind.lower()}.{name}" not in manual] == []


def test_every_member_of_a_kits_context_and_actor_is_in_the_stub_and_the_manual():
    manual = (Path(__file__).parents[2] / "docs/guides/kits.md").read_text(encoding="utf-8")
    for kind, called in ((cavort.KitContext, "context"), (cavort.KitActor, "actor")):
        declared = members_of(declared_in_the_stub()[kind.__name__])
        assert {name for name in vars(kind) if not name.startswith("_")} <= declared.keys()
        assert [name for name in declared if f"`{called}.{name}" not in manual] == []


def test_a_program_can_tell_which_frame_to_draw(tmp_path):
    text = """
        machine hero:
            input right
            tick: play("walk" if right else "idle")
    """
    world, hero = start(tmp_path, text)
    run(world, 5)
    assert (hero.animation, hero.animation_age) == ("idle", 4)
    run(world, 1, {"right"})
    assert (hero.animation, hero.animation_age) == ("walk", 0)


def test_a_world_runs_without_pygame(tmp_path):
    program = f"""
import sys, cavort
world = cavort.World(seed=7)
guard = world.spawn(cavort.load({str(write(tmp_path / "guard.fsm", GUARD))!r}), x=120.0)
guard["distance"] = 42.0
world.step(held={{"right"}})
saved = world.snapshot(); world.step(); world.restore(saved)
print(guard.state, guard["x"], world.tick, sorted(sys.modules.keys() & {{"pygame", "numpy", "PIL"}}))
"""
    assert (
        subprocess.check_output([sys.executable, "-c", program], encoding="utf-8") == "attacking 121 1 []\n"
    )


def test_start_states_are_entered_at_spawn(tmp_path):
    world, guard = start(tmp_path, GUARD, life=5, distance=1)
    assert (guard.id, guard.state, guard["life"], guard["reach"], world.tick) == (1, "idle", 5, 50, 0)
    assert guard.active("alive") and not guard.active("attacking")


def test_axes_last_a_tick_and_senses_until_set_again(tmp_path):
    world, guard = start(tmp_path, GUARD, distance=70)
    world.step(["right", "unheard_of"], {"aim": 0.5})
    world.step()
    assert (guard["x"], guard["distance"]) == (1.5, 70)


def test_events_effects_and_game_values(tmp_path):
    world, guard = start(tmp_path, GUARD)
    world["score"] = 10
    guard.send("hit", damage=2)
    assert guard["life"] == 3
    assert world.step() == [cavort.Effect("print", guard, ("ouch 1",))]
    assert (world["score"], world["goal"], world.step()) == (11, 5, [])


def test_several_actors_and_removal(tmp_path):
    world, first = start(tmp_path, GUARD)
    stone = world.spawn("stone")
    second = world.spawn("guard", friend=first, x=10)
    world.step({"right"})
    assert (world.actors, first["x"], second["x"], second["friend"]) == ([first, stone, second], 1, 11, first)
    first.remove()
    first.remove()
    assert (world.actors, first.alive, second["friend"]) == ([stone, second], False, None)
    assert world.spawn("stone").id == 4


def test_worlds_share_nothing_but_their_machines(tmp_path):
    world, guard = start(tmp_path, GUARD)
    other = cavort.World()
    twin = other.spawn(guard.machine)
    guard.send("hit")
    world.step()
    other.step()
    assert (twin["life"], other["score"]) == (3, 0)
    with pytest.raises(TypeError, match="same world"):
        guard["friend"] = twin


@pytest.mark.parametrize(
    ("misuse", "error", "words"),
    [
        (lambda w, g: g["lief"], KeyError, "did you mean `life`"),
        (lambda w, g: g["right"], KeyError, "world.step"),
        (lambda w, g: g.active("idel"), KeyError, "did you mean `idle`"),
        (lambda w, g: g.send("hti"), KeyError, "did you mean `hit`"),
        (lambda w, g: g.send("hit", 1, 2), TypeError, "do not fit"),
        (lambda w, g: w["scor"], KeyError, "did you mean `score`"),
        (lambda w, g: w.__setitem__("goal", 1), KeyError, "constant"),
        (lambda w, g: w.spawn("gaurd"), KeyError, "did you mean `guard`"),
        (lambda w, g: w.spawn("guard", reach=1), KeyError, "cannot be set"),
        (lambda w, g: w.spawn("guard", x="1"), TypeError, "must be a number"),
        (lambda w, g: w.spawn("guard", x=float("nan")), ValueError, "finite"),
        (lambda w, g: w.step("right"), TypeError, "collection"),
        (lambda w, g: w.step(axes={"aim": "up"}), TypeError, "must be a number"),
        (lambda w, g: cavort.World().restore(w.snapshot()), ValueError, "another world"),
        (lambda w, g: cavort.load(), TypeError, "path"),
        (lambda w, g: cavort.load("nowhere.fsm"), cavort.LoadError, "no such file"),
    ],
)
def test_misuse_is_refused_and_changes_nothing(misuse, error, words, tmp_path):
    world, guard = start(tmp_path, GUARD)
    before = world.checksum()
    with pytest.raises(error, match=words):
        misuse(world, guard)
    assert world.checksum() == before


def test_loading_several_files(tmp_path):
    files = write(tmp_path / "a.fsm", "machine boss extends guard: pass"), write(tmp_path / "b.fsm", GUARD)
    assert cavort.load(*files).name == "boss"
    assert cavort.load(*map(str, files), machine="stone").name == "stone"


def test_python_sees_other_actors_as_machines_do(tmp_path):
    @cavort.trigger
    def total(actor) -> float:
        return sum(each["n"] for each in actor.world.actors if each is not actor)

    world, first = start(
        tmp_path, "machine m:\n var n = 0, sum = 0\n tick: n += 1; sum = total", python=[total]
    )
    second = world.spawn("m")
    run(world, 3)
    assert (first["sum"], second["sum"]) == (2, 2)


def test_an_action_spawns_and_sends_for_the_next_tick(tmp_path):
    @cavort.action
    def hatch(actor) -> cavort.Actor:
        chick = actor.world.spawn("chick", n=1)
        chick.send("feed")
        return chick

    text = """
        machine hen:
            var last = none
            tick: last = hatch()
        machine chick:
            event feed
            var n = 0
            on feed: n += 1
    """
    world, hen = start(tmp_path, text, python=[hatch])
    world.step()
    chick = hen["last"]
    assert (world.actors, chick["n"]) == ([hen], 1)
    world.step()
    assert (world.actors, chick["n"]) == ([hen, chick], 2)


def test_rolls_depend_on_the_seed_and_not_on_other_lines(tmp_path):
    def roll(before, seed):
        world, actor = start(
            tmp_path, f"machine m:\n var a = 0, b = 0\n tick:\n  {before}\n  a = random()", seed=seed
        )
        run(world, 3)
        return actor["a"]

    assert roll("pass", 1) == roll("b = random()\n", 1) != roll("pass", 2)
