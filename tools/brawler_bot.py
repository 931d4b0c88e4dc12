"""Plays the brawler to its end, and writes that as the game's test: `python -m tools.brawler_bot`."""

from __future__ import annotations

from pathlib import Path

import cavort

GAME = Path(__file__).parents[1] / "examples" / "brawler"
MAX_TICKS = 10_000
REACTION_TICKS = 4


def choose(hero: cavort.Actor, tick: int) -> list[str]:
    """Line up with the nearest enemy who is standing and punch him, or else walk on."""
    gang = [each for each in hero.world.actors if each.machine.name in ("punk", "bruiser")]
    standing = [each for each in gang if each.active("fighting") or each.active("flinching")]
    if not standing:
        return [] if gang else ["right"]
    enemy = min(standing, key=lambda each: abs(each["x"] - hero["x"]))
    across, down = enemy["x"] - hero["x"], enemy["y"] - hero["y"]
    toward = "right" if across > 0 else "left"
    if abs(across) < 60 and abs(down) < 9:
        return [toward, "punch"] if tick // REACTION_TICKS % 2 else []
    return [toward] * (abs(across) > 50) + ["down" if down > 0 else "up"] * (abs(down) > 4)


def script() -> str:
    world = cavort.World()
    screens = world.spawn(cavort.load(GAME))
    lines = ["# The whole game. `python -m tools.brawler_bot` writes this."]
    held: list[str] = []
    while not screens.active("victory"):
        tick, before = world.tick, held
        if tick > MAX_TICKS or screens.active("game_over"):
            raise SystemExit(f"the bot has not won by tick {tick}")
        if tick % REACTION_TICKS == 0:
            held = choose(world["player"], tick) if world["player"] else ["confirm"] * (tick == 4)
        if held != before:
            lines.append(f"{tick:<5}{' '.join(held) or '-'}")
        world.step(held)
    lines.append(f"{world.tick + 45:<5}expect screens: active(victory) and game.score == {world['score']}")
    lines.append(f"{world.tick + 45:<5}expect hero: active(cheering) and count(enemy) == 0")
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    (GAME / "tests" / "victory.inputs").write_text(script(), encoding="utf-8", newline="\n")
