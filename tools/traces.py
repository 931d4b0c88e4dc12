"""Compares play with reference traces: `python -m tools.traces FOLDER`.

The folder holds `chars`, `stages` and `traces`.
"""

from __future__ import annotations

import csv
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from cavort.formats.input_script.parser import read_script
from cavort.kits.fight.tools.match_setup import open_match
from cavort.mugen.runtime.player import Player
from cavort.session.session import Session

EXACT = ("state", "anim", "life", "power", "ctrl", "facing")
NEAR = {"x": 0.5, "y": 0.5, "vx": 0.01, "vy": 0.01}


def row_of(p: Player) -> dict[str, float]:
    state = {"state": p.stateno, "anim": p.anim, "life": p.v_life, "power": p.v_power, "ctrl": p.v_ctrl}
    return state | {"facing": p.v_facing, "x": p.v_x, "y": p.v_y, "vx": p.v_vx, "vy": p.v_vy}


def differences(script: Path) -> Iterator[str]:
    """The script's second line names the fighters and the stage."""
    folder, named = script.parents[1], dict(re.findall(r"(\w+)=(\S+)", script.read_text(encoding="utf-8")))
    fighters = (str(folder / "chars" / named[side]) for side in ("p1", "p2"))
    game = open_match(*fighters, str(folder / "stages" / named["stage"]), skip_intro=True)
    session = Session(game, read_script(script))
    with script.with_suffix(".csv").open(encoding="utf-8") as file:
        for wanted in csv.DictReader(file):
            while session.world.tick <= int(wanted["tick"]):
                session.advance(session.next_input())
            ours = row_of(session.world.actors[int(wanted["player"]) - 1])
            wrong = [name for name in EXACT if ours[name] != float(wanted[name])]
            wrong += [name for name, slack in NEAR.items() if abs(ours[name] - float(wanted[name])) > slack]
            if wrong:
                values = ", ".join(f"{name} {ours[name]:g} for {wanted[name]}" for name in wrong)
                yield f"tick {wanted['tick']}, player {wanted['player']} in {wanted['state']}: {values}"


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).glob("traces/*.inputs")):
        found = list(differences(path))
        print(f"{path.stem}: {f'{len(found)} rows differ' if found else 'agrees'}", *found[:3], sep="\n  ")
