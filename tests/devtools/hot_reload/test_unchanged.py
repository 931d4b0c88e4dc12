"""Carrying into files that have not changed must change nothing."""

import pytest

from cavort.devtools.hot_reload.migrate import migrate
from cavort.formats.input_script.parser import read_script
from cavort.kits.fight.tools.match_ref import MatchRef
from cavort.project.game_ref import GameRef
from cavort.project.templates import GAMES
from cavort.runtime.draw_list import compose
from cavort.runtime.trace import trace_lines
from cavort.session.session import Session
from tests.mugen.author_support import controller, write_hero
from tests.mugen.stage_support import write_stage

MOST_TICKS, MOMENTS = 180, 4


def side_by_side(games, script, ticks):
    """Yields two sessions after each tick. The second is carried from game to game now and then."""
    plain, carried = Session(games[0], script), Session(games[0], script)
    for tick in range(ticks):
        if tick % (ticks // MOMENTS) == 0:
            carried = migrate(carried, games[carried.game is games[0]])
            compose(carried.world.sim)
        for each in (plain, carried):
            each.advance(each.next_input())
        if tick % 20 == 19:
            yield plain, carried


def scripted(name):
    games = [GameRef(demo=name).open() for _ in range(2)]
    scripts = [read_script(path) for path in sorted((GAMES / name / "tests").glob("*.inputs"))]
    assert scripts
    for script in scripts:
        yield from side_by_side(games, script, min(script.length, MOST_TICKS))


@pytest.mark.parametrize("name", ["starter", "filters", "patrol", "platformer", "fighter"])
def test_a_bundled_game_gives_the_same_trace(name):
    for plain, carried in scripted(name):
        assert trace_lines(carried.world) == trace_lines(plain.world)


@pytest.mark.parametrize(
    "path", sorted((GAMES / "archer/tests").glob("*.inputs")), ids=lambda path: path.stem
)
def test_rigid_bodies_stay_close(path):
    """For a third of a second after each moment, since a toppling stack makes any difference grow."""
    plain, game = Session(GameRef(demo="archer").open(), read_script(path)), GameRef(demo="archer").open()
    while plain.world.tick < min(plain.script_player.length, 600):
        for _ in range(40):
            plain.advance(plain.next_input())
        carried = migrate(plain, game)
        for each in (plain, carried) * 20:
            each.advance(each.next_input())
        for one, other in zip(plain.world.actors, carried.world.actors, strict=True):
            assert (one.id, one.state) == (other.id, other.state)
            if "spin" in one.machine.model.variables:
                assert (other["x"], other["y"]) == pytest.approx((one["x"], one["y"]), abs=2)


def test_a_match_of_characters_gives_the_same_trace(tmp_path):
    more = controller("Explod", "anim = 200") + controller("Projectile", "projanim = 200", "velocity = 4")
    hero = str(write_hero(tmp_path / "hero", more))
    game_ref = MatchRef(hero, "tor", str(write_stage(tmp_path)), (8, 8), True)
    states = set()
    for plain, carried in side_by_side([game_ref.open(), game_ref.open()], None, 400):
        assert trace_lines(carried.world) == trace_lines(plain.world)
        states |= {each.state for each in carried.world.actors[:1]}
    assert len(states) > 2


def test_the_old_session_and_its_snapshots_go_on_as_before():
    script = read_script(GAMES / "archer/tests/grove.inputs")
    session, game = Session(GameRef(demo="archer").open(), script), GameRef(demo="archer").open()

    def advance(each):
        for _ in range(100):
            each.advance(each.next_input())
        return each.world.checksum()

    before, moment = advance(session), session.world.snapshot()
    after = advance(session)
    session.world.restore(moment)
    first = advance(migrate(session, game))
    assert session.world.checksum() == before
    assert advance(migrate(session, game)) == first
    assert advance(session) == after
