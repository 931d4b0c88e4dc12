"""The adventure's two long scripts, played as a player would, with a real save file."""

import json
import os
import re
import subprocess
import sys

from cavort.project.templates import GAMES

SCRIPTS = GAMES / "adventure/tests"
# A script never touches the save file, so here it takes the place of the player's devices instead.
# The run is an ordinary one in a window, but it does not wait, and paints every 120th tick.
# Soon after the tick `sys.argv[2]`, the data folder is copied as it is, as if the player had stopped there.
AS_A_PLAYER = """
import os, shutil, sys
from pathlib import Path
from cavort.cli.main import main
from cavort.session import fixed_timestep, live_input, script_player

rows = [line.split() for line in Path(sys.argv.pop(1)).read_text(encoding="utf-8").splitlines()]
changes = {int(row[0]): frozenset(row[1:]) - {"-"} for row in rows if row[0].isdigit() and row[1] != "expect"}
def held(copy_at):
    for tick in range(10**6):
        if tick == copy_at + 240:
            shutil.copytree(os.environ["CAVORT_DATA"], os.environ["CAVORT_DATA"] + "-copy")
        if tick in changes:
            keys = changes[tick]
        yield script_player.TickInput(keys)
live_input.LiveInput.sample = lambda self, ticks=held(int(sys.argv.pop(1))): next(ticks)
fixed_timestep.FixedTimestep.wait = lambda self: 120
main()
"""


def play(name, data):
    """To the script's last `expect`. The copy is made after its first."""
    script = SCRIPTS / f"{name}.inputs"
    ticks = re.findall(r"(?m)^(\d+) expect", script.read_text(encoding="utf-8"))
    dummies = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "CAVORT_DATA": str(data)}
    arguments = [script, ticks[0], "demo", "adventure", "--seed", "0", "--scale", "1", "--ticks", ticks[-1]]
    subprocess.run([sys.executable, "-c", AS_A_PLAYER, *arguments], env=os.environ | dummies, check=True)


def slot(data):
    return json.loads((data / "cavort-emberwick/save.json").read_text(encoding="utf-8"))["slots"]["1"]


def is_finished(data):
    values = slot(data)["values"]
    return values["won: bool"] and len(values["seen: set[str]"]) == 12


def test_one_process_finishes_a_new_game_and_another_its_save_from_half_way(tmp_path):
    new, half_way = tmp_path / "data", tmp_path / "data-copy"
    play("whole_game", new)
    assert is_finished(new) and not is_finished(half_way)
    assert slot(half_way)["values"]["shrine_room: str"] == "world/Belfry"
    line = f"set slot(1) = {json.dumps(slot(half_way))}"
    assert line in (SCRIPTS / "second_half.inputs").read_text(encoding="utf-8")
    play("second_half", half_way)
    assert is_finished(half_way)
