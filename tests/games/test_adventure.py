"""What the adventure's own scripts, which test_bundled.py plays, cannot show."""

import json
import os
import re
import subprocess
import sys

from cavort.project.templates import GAMES

SCRIPTS = GAMES / "adventure/tests"
# A script never touches the save file, so here it takes the place of the player's devices instead.
# The run is an ordinary one in a window, but it neither waits nor paints.
AS_A_PLAYER = """
import sys
from pathlib import Path
from cavort.cli.main import main
from cavort.session import driver, fixed_timestep, live_input, script_player

rows = [line.split() for line in Path(sys.argv.pop(1)).read_text(encoding="utf-8").splitlines()]
changes = {int(row[0]): frozenset(row[1:]) - {"-"} for row in rows if row[0].isdigit() and row[1] != "expect"}
def held():
    for tick in range(10**6):
        if tick in changes:
            keys = changes[tick]
        yield script_player.TickInput(keys, {}, {})
live_input.LiveInput.sample = lambda self, ticks=held(): next(ticks)
fixed_timestep.FixedTimestep.wait = lambda self: 60
driver.Driver.show = lambda self, renderer: None
main()
"""


def play(name, until, data):
    """Up to the script's first `expect` that holds `until`. Gives what slot 1 of the save file then has."""
    script = SCRIPTS / f"{name}.inputs"
    ticks = re.search(rf"(?m)^(\d+) expect .*{until}", script.read_text(encoding="utf-8"))[1]
    dummies = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "CAVORT_DATA": str(data)}
    command = [
        sys.executable,
        "-c",
        AS_A_PLAYER,
        script,
        "demo",
        "adventure",
        "--seed",
        "0",
        "--ticks",
        ticks,
    ]
    subprocess.run(command, env=os.environ | dummies, check=True)
    return json.loads((data / "cavort-emberwick/save.json").read_text(encoding="utf-8"))["slots"]["1"]


def test_a_game_that_one_process_saves_half_way_is_finished_by_another(tmp_path):
    slot = play("whole_game", "Belfry", tmp_path)
    assert slot["values"]["shrine_room: str"] == "world/Belfry" and not slot["values"].get("won: bool")
    assert f"set slot(1) = {json.dumps(slot)}" in (SCRIPTS / "second_half.inputs").read_text(encoding="utf-8")
    slot = play("second_half", "farewell", tmp_path)
    assert slot["values"]["won: bool"] and len(slot["values"]["seen: set[str]"]) == 12
