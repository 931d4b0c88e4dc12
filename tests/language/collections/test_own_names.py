"""A machine may have the name of any word that came with collections, tables and saves."""

import pytest

WORDS = "data len rows text list set cursor actors tr slot save_slot load_slot new_game remove_for_good"


@pytest.mark.parametrize("word", WORDS.split())
def test_a_machine_hides_a_new_word(start, word):
    actor = start(f"""
        machine m uses screens:
            var made: {word} = none
            event hit
            enter: made = spawn({word}); send(hit, to={word})
        machine {word}:
            var hits = 0
            event hit
            on hit: hits += count({word})
    """)
    for _ in range(3):
        actor.world.step()
    assert actor["made"]["hits"] == 1
