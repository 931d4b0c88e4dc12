"""What `cavort check` finds in data tables, and what it leaves alone."""

import textwrap

import pytest

from cavort.devtools.check.paths import check
from tests.docs.reader import invoke
from tests.support import add_sheet, level, make_game, write

# One row has a slip in each column, and another has names that are nothing like the right ones.
THINGS = """
    name,sprite,pose,machine,level,next,color,all:list[str]
    good,hero,walk,bat,cave,slip,red,hero
    slip,herro,wlak,batt,cavve,goood,rde,hero|herro
    wild,zzz,zzz,zzz,zzz,zzz,zzz,zzz
"""
# `what` is a machine only in some rows, and nothing in it is wrong.
STEPS = """
    name,kind,what,next,spawns
    one,spawn,bat,two,TRUE
    two,say,Hello there,three,FALSE
    three,wait,,end,FALSE
"""


def found(folder, body, **files):
    text = "machine main uses screens:\n" + textwrap.indent(textwrap.dedent(body), "    ")
    others = {"machines/bat.fsm": "machine bat:\n    var x = 0\n", "levels/cave.tmx": level("")}
    make_game(folder, text, {"data/things.csv": THINGS, "data/steps.csv": STEPS, **others, **files})
    add_sheet(folder, "hero")
    findings = [each for each in check(folder) if each.code != "unused"]
    assert all(each.code == "missing" for each in findings), findings
    return [each.span.cell or each.message for each in findings]


@pytest.mark.parametrize(
    ("body", "cells"),
    [
        ("draw:\n for t in rows(data.things): draw_sprite(t.sprite, 0, 0)", "B3 B4"),
        ('draw:\n for _, t in data.things.items(): draw_sprite("hero", 0, 0, t.pose)', "C3 C4"),
        ("draw:\n for t in rows(data.things): draw_box(0, 0, 1, 1, t.color)", "G3 G4"),
        ("draw:\n for t in rows(data.things):\n  for s in t.all: draw_sprite(s, 0, 0)", "H3 H4"),
        ("draw:\n for name in data.things: draw_sprite(name, 0, 0)", "A2 A3 A4"),
        ('draw:\n for t in rows(data.things): draw_sprite(f"{t.sprite}".lower(), 0, 0)', "B3 B4"),
        ('var key = ""\nenter: spawn(data.things[key].machine)', "D3 D4"),
        ("enter: level(pick(rows(data.things)).level)", "E3 E4"),
        ("var held: data.things\nenter: held = data.things[held.next]", "F3 F4"),
        ('var sprite = "hero", held: data.things\nenter: sprite = held.sprite', "B3 B4"),
        ('const sprite = data.things["slip"].sprite', "B3"),
        ('enter: spawn(data.things["wild"].machine)', "D4"),
        ("const ms = [t.machine for t in rows(data.things)]\nenter:\n for m in ms: spawn(m)", "D3 D4"),
        ("def make(t):\n spawn(t.machine)\nenter:\n for t in shuffled(rows(data.things)): make(t)", "D3 D4"),
        ('var m = ""\nenter: m = pick(rows(data.things)).machine\ntick: spawn(m)', "D3 D4"),
        ('event e(m = "")\nenter: send(e(pick(rows(data.things)).machine))\non e(m): spawn(m)', "D3 D4"),
        ('enter:\n for t in rows(data.things):\n  if t.name != "slip": spawn(t.machine)', "D4"),
        ("tick:\n for n, t in data.things.items():\n  if chosen(n): spawn(t.machine)", "D3 D4"),
        ("enter:\n for s in rows(data.steps): spawn(s.what)", "C3 C4"),
        ("var life = 1\nenter: spawn(pick(rows(data.things)[:1]).machine, life=1)", "D2"),
    ],
)
def test_a_cell_that_names_nothing_is_found(tmp_path, body, cells):
    assert found(tmp_path, body) == cells.split()


@pytest.mark.parametrize(
    "body",
    [
        'enter:\n for s in rows(data.steps):\n  if s.kind == "spawn": spawn(s.what)',
        'enter:\n for s in rows(data.steps):\n  if s.kind == "say": pass\n  elif s.what != "": spawn(s.what)',
        "enter:\n for s in rows(data.steps):\n  if not s.spawns: continue\n  spawn(s.what)",
        'enter:\n for n, s in data.steps.items():\n  if n in ["one"] and age < 5: spawn(s.what)',
        "enter:\n for i, s in enumerate(rows(data.steps)):\n  if i == 0: spawn(s.what)",
        "enter:\n for s in [s for s in rows(data.steps) if s.spawns]: spawn(s.what)",
        "enter:\n for s in rows(data.steps)[:1]: spawn(s.what)",
        'enter:\n for s in rows(data.steps): spawn(s.what if s.spawns else "bat")',
        "enter:\n let some = [s.what for s in rows(data.steps) if s.spawns]\n spawn(pick(some))",
        "const some = [s for s in rows(data.steps) if s.spawns]\nenter: spawn(pick(some).what)",
        'var at = "one"\nenter:\n let s = data.steps[at]\n if s.kind == "spawn": spawn(s.what)',
        'var at = "one"\nenter:\n if at == "one": spawn(data.steps[at].what)',
        'var mode = ""\nenter:\n for s in rows(data.steps):\n  if s.kind == mode: spawn(s.what)',
        'var s: data.steps\nstate a:\n when s.kind == "spawn" -> b\nfinal b:\n enter: spawn(s.what)',
        'var at = "one"\nstate a:\n tick: at = data.steps[at].next\n when at == "end" -> b\nfinal b: pass',
        'const s = data.steps["three"]\nenter:\n if s.what != "": spawn(s.what)',
        'const s = data.steps["two"]\nenter:\n if s.spawns: spawn(s.what)',
        'var at = "one"\ntick:\n if at in data.steps: at = data.steps[at].next',
        "enter:\n for t in rows(data.things): spawn(t.machine)  # allow: missing",
        'enter: print(data.steps.get("missing") == none, "other" in data.steps)',
        'enter:\n for s in rows(data.steps): print(s.kind == "teleport")',
    ],
)
def test_rows_that_never_get_there_raise_no_alarm(tmp_path, body):
    assert found(tmp_path, body) == []


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('tick: print(data.steps["zzz"].kind)', "`data.steps` has no key `zzz`, so the game will stop"),
        ('tick: print("thre" in data.steps)', "did you mean `three`?"),
        ('var at = "thre"\ntick: print(data.steps[at].kind)', "did you mean `three`?"),
        ('tick:\n for s in rows(data.steps): print(s.kind == "spwan")', "did you mean `spawn`?"),
        ('tick:\n for name in data.steps: print(name != "thre")', "did you mean `three`?"),
    ],
)
def test_a_misspelt_key_or_value_is_found(tmp_path, body, message):
    [finding] = found(tmp_path, body)
    assert message in finding


def test_a_cell_that_is_no_key_of_a_text(tmp_path):
    body = "draw:\n for t in rows(data.things): draw_text(tr(t.name), 0, 0)\n"
    body += ' draw_text(tr(data.things["slip"].level), 0, 0)'
    assert found(tmp_path, body, **{"text/ui.csv": "key,en\ngood,Good\nslip,Slip\n"}) == ["E3", "A4"]


def test_a_picture_that_only_a_table_names_is_a_sprite(tmp_path):
    add_sheet(tmp_path, "gem")
    (tmp_path / "art" / "gem.toml").unlink()
    body = "draw:\n for g in rows(data.gems): draw_sprite(g.icon, 0, 0)"
    assert found(tmp_path, body, **{"data/gems.csv": "name,icon\nruby,gem\n"}) == []


def test_a_data_file_is_no_transition_table(tmp_path):
    files = {"data/moods.csv": "state,none,machine\ncalm,1,batt\n", "data/spare.csv": "a,b\nx,1\ny,1O\n"}
    assert found(tmp_path, 'enter: spawn(data.moods["calm"].machine)', **files) == ["C2"]
    assert "cell C2: main.fsm:2 uses this" in invoke("check", str(tmp_path / "data/moods.csv")).output
    assert invoke("check", str(tmp_path / "data/things.csv")).output == "0 errors, 0 warnings\n"
    assert "cell B3: `1O` is not a number" in invoke("check", str(tmp_path / "data/spare.csv")).output


def test_a_transition_table_in_a_data_folder_is_still_one(tmp_path):
    path = write(tmp_path / "data/door.csv", "state,none,push\nshut,shut,opne\nopen,shut,open\n")
    assert "opne" in invoke("check", str(path)).output


def test_lookups_in_a_constant_comprehension(tmp_path):
    body = "const after = [data.things.get(t.next) for t in rows(data.things)]"
    assert found(tmp_path / "a", body) == ["F3"]
    [said] = found(tmp_path / "b", 'enter: print([data.things.get(k) for k in ["good", "slipp"]])')
    assert "has no key `slipp`" in said


def test_cells_that_a_constant_comprehension_translates(tmp_path):
    body = "const names = [tr(s.name) for s in rows(data.steps)]\ndraw: draw_text(pick(names), 0, 0)"
    assert found(tmp_path, body, **{"text/a.csv": "key,en\none,One\nthree,Three\n"}) == ["A3"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("const a = [data.items[r.next] for r in rows(data.items)]", "cell C2: "),
        ('const a = data.items["gem"].price + 1', "name it `price:float`"),
        ("const a = [item.price for item in data.items]", "for rows write `rows(data.TABLE)`"),
        ('const a = items["gem"]', "did you mean `data.items`?"),
        ('const a = data["items"]', "named after a dot"),
        ("const a = data.zzz", "use one that is there: `items`"),
        ("var a: list[items] = []", "is written `data.items`"),
    ],
)
def test_a_beginners_mistake_has_its_cure(tmp_path, line, said):
    make_game(tmp_path, f"machine main:\n    {line}\n", {"data/items.csv": "name,price,next\ngem,$5,gems\n"})
    [error] = (each for each in check(tmp_path) if each.severity == "error")
    assert said in str(error)
