"""`none` in the place of a row is not taken for a row that was deleted."""

from cavort.runtime.library import Library
from tests.devtools.hot_reload.test_random_machines import Carried, game_from
from tests.reference.play import load

TEXT = """machine main:
    var held: data.items = none, bag: list[data.items] = []
    enter: held = data.items.get("nothing"); bag.append(held)
    tick: print(held, bag)
"""


def test_it_is_still_none_after_a_reload():
    carried = Carried(game_from(Library(load(TEXT))), 0)
    carried.into(game_from(Library(load(TEXT))))
    assert [effect.values for effect in carried.world.step()] == [("none [none]",)]
