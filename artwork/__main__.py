"""Rebuild a bundled game's art and levels, or the kana font."""

import argparse
from pathlib import Path

from artwork import adventure, archer, brawler, dungeon, fighter, filters, kana, patrol, platformer, starter
from artwork.fighter import three_buttons

BUILDERS = {
    "starter": starter.build,
    "platformer": platformer.build,
    "archer": archer.build,
    "fighter": fighter.build,
    "adventure": adventure.build,
    "filters": filters.build,
    "patrol": patrol.build,
    "dungeon": dungeon.build,
    "brawler": brawler.build,
    "three_buttons": three_buttons.build,
    "kana": kana.build,
}
ROOT = Path(__file__).resolve().parent.parent
GAMES = ROOT / "src" / "cavort" / "games"
FONTS = GAMES.with_name("fonts")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m artwork", description=__doc__)
    parser.add_argument("game", choices=BUILDERS)
    parser.add_argument("--out", type=Path, help="the folder to write to (default: the game's own)")
    options = parser.parse_args()
    example = ROOT / "examples" / options.game
    home = FONTS if options.game == "kana" else example if example.is_dir() else GAMES / options.game
    BUILDERS[options.game](options.out or home)


if __name__ == "__main__":
    main()
