"""Rebuild a bundled game's art and levels."""

import argparse
from pathlib import Path

from artwork import archer, fighter, filters, platformer, starter

BUILDERS = {
    "starter": starter.build,
    "platformer": platformer.build,
    "archer": archer.build,
    "fighter": fighter.build,
    "filters": filters.build,
}
GAMES = Path(__file__).resolve().parent.parent / "src" / "cavort" / "games"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m artwork", description=__doc__)
    parser.add_argument("game", choices=BUILDERS)
    parser.add_argument("--out", type=Path, help="the folder to write to (default: the game's own)")
    options = parser.parse_args()
    BUILDERS[options.game](options.out or GAMES / options.game)


if __name__ == "__main__":
    main()
