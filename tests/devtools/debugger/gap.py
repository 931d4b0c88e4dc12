"""A game with one jump in it."""

from tests.support import add_sheet, level, make_game

HERO = """
    machine main uses screens:
        enter: level("gap")

    machine hero uses platformer:
        input right, jump
        const jump_height = 40
        enter: play("idle")
        tick: vx = 2 * right
        state grounded:
            when pressed(jump) -> jumping
            when not floor -> falling
        state jumping:
            enter: jump()
            when vy >= 0 -> falling
        state falling:
            when previous(grounded) and age < 6 and pressed(jump) -> jumping
            when floor -> grounded
"""
LEVEL = level(
    '<object id="1" type="hero" x="20" y="80"><point/></object>\n'
    '<object id="2" type="solid" x="0" y="80" width="60" height="80"/>\n'
    '<object id="3" type="solid" x="130" y="80" width="190" height="80"/>'
)


def make_gap(folder):
    settings = 'version = 1\nsize = [320, 160]\nfirst_screen = "main"\n'
    add_sheet(make_game(folder, HERO, {"levels/gap.tmx": LEVEL, "game.toml": settings}), "hero")
    return folder


def edit(folder, old, new):
    path = folder / "machines" / "main.fsm"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
