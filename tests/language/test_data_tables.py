"""Data tables in machines, traces and Python."""

import json

import pytest

import cavort
from cavort.model import terms
from tests.docs.reader import invoke
from tests.support import make_game, start, write

TABLES = {
    "items": """
        Name,Label,Price,Max HP,rare,class,tags:list[str]
        sword,Sword,30,1.5,TRUE,weapon,sharp|iron
        potion,Potion,5,,,drink,
    """,
    "loot": "enemy,item,weight\nbat,potion,3\nbat,sword,0\nrat,potion,0\n",
    "Level Ups": "level,xp\n1,0\n2,100\n",
    "chart": "attack,Fire,Water\nFire,1,0.5\nWater,2,1\n",
    "for_python": 'not,"a table\n\0',
}


@pytest.fixture
def folder(tmp_path):
    for name, text in TABLES.items():
        write(tmp_path / "data" / f"{name}.csv", text)
    return tmp_path


def machine(*lines):
    return "machine m:\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('data.items["sword"].price', "30"),
        ("data.items[key].label + data.items[key].name", "Swordsword"),
        ('data.items[key].max_hp + data.items[key]["Max HP"] + data.items[key].Price', "33"),
        ('data.items[key]["class"] + data.items[key].class_', "weaponweapon"),
        ("[each.max_hp for each in data.items.values()]", "[1.5, 0]"),
        ("[name for name, item in data.items.items() if not item.rare]", '["potion"]'),
        ("[tag for item in rows(data.items) for tag in item.tags]", '["sharp", "iron"]'),
        ("list(data.items)", '["sword", "potion"]'),
        ("[len(data.items), len(rows(data.loot))]", "[2, 3]"),
        ('[key in data.items, "axe" in data.items]', "[true, false]"),
        ("data.level_ups[one + 1].xp", "100"),
        ("rows(data.loot)[-1].enemy", "rat"),
        (
            "data.items[pick(rows(data.loot), weights=[r.weight for r in rows(data.loot)]).item].label",
            "Potion",
        ),
        ("min(rows(data.items), by=[each.price for each in rows(data.items)]).name", "potion"),
        ('data.chart["Water"][element] + data.chart[element]["Water"]', "2.5"),
        ("doubled(data.items[key])", "60"),
        ("size(data.items)", "2"),
        ('[data.items.get("axe") == none, data.items.get(key, none) is not none]', "[true, true]"),
        ("(data.items[key] if one else none).price", "30"),
        ("data.items[key] in rows(data.items)", "true"),
    ],
)
def test_reading(folder, expression, expected):
    text = machine(
        'var key = "sword", element = "Fire", one = 1, out = ""',
        "def doubled(item: data.items) = item.price * 2",
        "def size(table) = len(rows(table))",
        "enter:",
        f"    let value = {expression}",
        '    out = f"{value}"',
    )
    assert start(folder, text)[1]["out"] == expected


def test_constants_come_from_cells(folder):
    text = 'game:\n    const cost = data.items["sword"].price\n' + machine(
        'const sword = data.items["sword"], total = sum(each.price for each in rows(data.items))',
        "const cheap = [name for name, item in data.items.items() if item.price < 10]",
        "var gold = sword.price + total + game.cost + len(cheap)",
    )
    assert start(folder, text)[1]["gold"] == 96


def test_rows_are_held_sent_and_traced(folder):
    text = machine(
        "var held: data.items = none, spare: data.items, bag: list[data.items] = [], paid = 0",
        "event bought(item: data.items)",
        "def buy(item):",
        "    send(bought(item))",
        'enter: buy(data.items["potion"])',
        "on bought(item):",
        "    if not held: held = item",
        "    bag.append(item)",
        "    paid += held.price",
    )
    traced = invoke("run", str(write(folder / "m.fsm", text)), "--headless", "--ticks", "2", "--trace", "-")
    last = json.loads(traced.stdout.splitlines()[-1])["vars"]
    potion = {
        "name": "potion",
        "label": "Potion",
        "price": 5,
        "max_hp": 0,
        "rare": False,
        "class": "drink",
        "tags": [],
    }
    assert last == {"held": potion, "spare": None, "bag": [potion], "paid": 5}


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("print(held.price)", "this row is none, so it has no `price`"),
        ("print(data.items[key].price)", 'no key "swrod"; did you mean `sword`?'),
        ('print(data.chart["Fire"][key])', '`data.chart` has no column "swrod"'),
        ('print(data.chart["Fire"][first])', '`data.chart` has no column "attack" after its first'),
    ],
)
def test_faults(folder, action, cause):
    world, _ = start(
        folder, machine('var held: data.items, key = "swrod", first = "attack"', f"tick: {action}")
    )
    with pytest.raises(cavort.Fault) as caught:
        world.step()
    assert cause in str(caught.value) and caught.value.line == 3


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("const a = data.itmes", "there is no data table `itmes`; did you mean `items`?"),
        ('const a = data.items["sword"].prise', "`data.items` has no column `prise`; did you mean `price`?"),
        ('const a = data.items["swrod"].price', "did you mean `sword`?"),
        ("const a = data.items.sword", 'as in `data.items["sword"]`'),
        ('const a = data.items["sword"].class', 'as in `row["class"]`'),
        ('const a = data.items["sword"].label - 1', "such as `Sword` in cell B2 of items.csv"),
        ('const a = data.loot["bat"]', "loot.csv:3:1: error: cell A3: `bat` is also the key in cell A2"),
        ("const a = rows([1])", "`rows` takes a data table"),
        (
            "var a: data.items = rows(data.loot)[0]",
            "must be a row of `data.items`, but it is a row of `data.loot`",
        ),
        ('tick: data.items["sword"].price = 1', "error"),
        ('tick: data.items["axe"] = data.items["sword"]', "error"),
        ('kept var a = data.items["sword"]', "a row cannot be saved"),
        ("const a = data.for_python", "for_python.csv: error: this is not a text file"),
    ],
)
def test_mistakes(folder, line, message):
    with pytest.raises(cavort.LoadError) as caught:
        start(folder, machine(line))
    assert message in str(caught.value) and len(caught.value.diagnostics) == 1


def test_a_games_own_names_hide_the_words(folder):
    text = machine(
        "var data: m = none, items = 7, out = 0",
        "def rows(a) = a + 1",
        "enter: data = self",
        "tick: out = rows(data.items)",
    )
    world, actor = start(folder, text)
    world.step()
    assert actor["out"] == 8


def test_all_uses_share_one_table(folder):
    loop = "for name, item in data.items.items(): print([each.name for each in rows(data.items)])"
    _, actor = start(folder, machine("tick:", f"    {loop}", f"    {loop}"))
    held = [
        each.value for each in actor.machine.model.terms if isinstance(each, terms.Const) and each.type.item
    ]
    assert len(held) == 4 and len(set(map(id, held))) == 2


GAME_PY = """
    import cavort

    @cavort.trigger
    def worth(actor: cavort.Actor, item: cavort.Row) -> float:
        total = item.price + item["max_hp"] + len(item.tags)
        item["price"] = 0
        return total

    @cavort.trigger
    def cheapest(actor: cavort.Actor, items: dict[str, cavort.Row]) -> cavort.Row | None:
        return min(items.values(), key=lambda each: each.price)
"""


def test_python_takes_and_gives_copies_of_rows(folder):
    text = """
        machine main:
            var total = 0, best: data.items
            enter:
                total = worth(data.items["sword"]) + worth(data.items["sword"])
                best = cheapest(data.items)
    """
    game = make_game(folder, text, {"game.py": GAME_PY})
    assert invoke("check", str(game)).output == "0 errors, 0 warnings\n"
    actor = cavort.World().spawn(cavort.load(game))
    assert (actor["total"], actor["best"].label) == (67, "Potion")
    row = actor["best"]
    row["price"] = 1
    with pytest.raises(TypeError, match="cannot be changed"):
        actor["best"] = row
    with pytest.raises(TypeError, match=r"must be a row of `data\.items`"):
        actor["best"] = {"name": "axe"}
    actor["best"] = None
    assert actor["best"] is None


def test_a_broken_table_gives_one_message_however_it_is_used(folder):
    write(folder / "data/items.csv", "name,price\nsword,1O\nbow,2\n")
    text = machine(
        'const first = data.items["bow"]',
        "var held: data.items, all: list[data.items] = [], gold = first.price",
        "event got(item: data.items)",
        "on got(item): gold = item.price",
        "tick:",
        "    for name, item in data.items.items(): gold += item.price + held.price",
        "    let last = rows(data.items)[-1]",
        "    held = last; all.append(last); send(got(last))",
        '    print(last.price, last["price"], [each.price for each in all])',
    )
    with pytest.raises(cavort.LoadError) as caught:
        start(folder, text)
    assert [each.span.cell for each in caught.value.diagnostics] == ["B2"], caught.value
