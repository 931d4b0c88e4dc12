"""Plays the adventure along its designed way, and writes the game's two long tests.

`python -m tools.adventure_bot`. The bot steers from waypoint to waypoint and hits what is in its way. If it
misses a waypoint or gets hurt, it rewinds to the last one and tries again with other timing.
"""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Callable, Iterator
from functools import partial

import cavort
from cavort.project.templates import GAMES

GAME = GAMES / "adventure"
TILE, TRIES, PATIENCE = 16, 24, 500
Keys = Iterator[str]

# `column,row` is a tile to stand in. `climb:row` takes a ladder, `left`, `right` and `down` leave the room,
# and `use` presses up. The way is cut in two at the Belfry's shrine.
FIRST_HALF = """
    Harbour    28,10 36,10 use
    Chandlery  14,10 use 4,10 use
    Harbour    50,10 55,8 69,10 right
    Woods      15,10 19,9 25,10 29,8 33,6 41,8 50,10 56,10 59,8 69,10 right
    Canopy     6,36 11,34 11,31 7,29 2,29 climb:24 6,22 11,20 6,18 10,16 13,16 climb:10 2,10 left
    Nest       45,10 40,9 35,9 29,7 22,6 16,6 7,11 12,11 16,6 22,6 29,7 35,9 40,9 45,10 right
    Canopy     13,10 climb:16 11,20 17,24 21,19 right
    Aqueduct   6,5 16,5 27,5 39,5 50,5 57,5 67,5 right
    Belfry     4,19
"""
SECOND_HALF = """
    Belfry     7,19 11,15 8,11 9,7 17,7 use 9,7 7,11 7,19 10,19 climb:25 12,29 10,31 climb:38 left
    Forge      50,10 42,10 36,8 29,10 18,10 6,10 left
    Canopy     2,38 left
    Woods      63,10 59,8 50,10 43,10 37,10 35,10 down
    Well       climb:4 15,4 climb:10 16,10 climb:16 7,16 climb:24 right
    Hollow     9,10 16,8 23,10 34,10 49,10 57,7 63,8 67,10 69,10 down
    Grotto     climb:10 56,10 49,9 40,9 26,9 17,9 4,10 left
    Well       5,38 use left
    Throne     duel
"""


class Bot:
    def __init__(self) -> None:
        self.world = cavort.World()
        self.screens = self.world.spawn(cavort.load(GAME))
        self.lines: list[str] = []
        self.failure = ""
        self.dice = random.Random(0)

    def all(self, machine: str) -> list[cavort.Actor]:
        return [each for each in self.world.actors if machine in each.lineage]

    @property
    def hero(self) -> cavort.Actor:
        return next(each for each in self.world.actors if each.machine.name == "hero")

    @property
    def room(self) -> str:
        return self.hero["safe_room"].removeprefix("world/")

    def hold(self, keys: str, ticks: int = 1) -> None:
        for _ in range(ticks):
            self.lines.append(" ".join(keys.split()))
            self.world.step(keys.split())

    def tap(self, key: str) -> None:
        self.hold("", 3)
        self.hold(key)

    def sit_through_talk(self) -> None:
        while self.screens.active("talking") or (self.world["cutscene"] and self.screens.active("exploring")):
            talk = next(iter(self.all("talk")), None)
            if talk and talk.active("asking") and talk["line"] == "brine_asks":
                self.tap("menu_up")  # round to the last answer, which is goodbye
            self.tap("confirm" if talk else "")

    def attempt(self, plan: Callable[[], Keys]) -> None:
        """Play a plan to its end. The later tries may cost a heart."""
        saved, length, life = self.world.snapshot(), len(self.lines), self.hero["life"]
        self.failure = ""
        for number in range(TRIES):
            self.hold("", self.dice.randrange(1 + 3 * min(number, 10)))
            least = life if number < TRIES // 2 else max(life - 1, 1)
            places = []
            for tick, keys in enumerate(plan()):
                self.hold(keys)
                self.sit_through_talk()
                if self.screens.active("epilogue"):
                    return
                places.append((self.hero["x"] // TILE, self.hero["y"] // TILE))
                if places[-200:].count(places[-1]) > 120 or tick > PATIENCE or self.hero["life"] < least:
                    break
            else:
                return
            self.rewind(saved, length)
        raise LookupError(f"the last try ended {self.failure}")

    def rewind(self, saved: cavort.Snapshot, length: int) -> None:
        hero = self.hero
        self.failure = f"at {hero['x'] / TILE - 0.5:.1f},{hero['y'] / TILE - 1:.1f}, {hero.state}"
        self.world.restore(saved)
        del self.lines[length:]

    def toward(self, x: float, slack: float = 3) -> str:
        gap = x - self.hero["x"] - 3 * self.hero["vx"]
        return "" if abs(gap) < slack else "right" if gap > 0 else "left"

    def pulse(self, key: str) -> str:
        """A button has to be let go before it can be pressed again."""
        return "" if key in self.lines[-1].split() else key

    def near(self, machine: str, reach: float) -> cavort.Actor | None:
        x, y, facing = self.hero["x"], self.hero["y"], self.hero["facing"]
        ahead = (each for each in self.all(machine) if -4 < (each["x"] - x) * facing < reach)
        return next((each for each in ahead if abs(each["y"] - y) < 26), None)

    def walk(self, column: int, row: int) -> Keys:
        hero, x, y = self.hero, (column + 0.5) * TILE, (row + 1) * TILE
        run_up, flap_speed = self.dice.uniform(30, 64), self.dice.uniform(0, 3)
        boldest = "dash" if "dash" in self.world["bag"] else "attack"
        answer = self.dice.choice(["attack", "attack", "dash", "jump"]) if self.failure else boldest
        while not (hero["floor"] and abs(hero["y"] - y) < 2 and abs(hero["x"] - x) < 6):
            keys, gap, rise = self.toward(x), abs(x - hero["x"]), hero["y"] - y
            if self.near("bramble", 30) and hero["can_dash"]:
                keys += " " + self.pulse("dash")
            elif (hero["floor"] or answer == "attack") and (self.near("foe", 34) or self.near("shot", 34)):
                keys += " " + self.pulse(answer)
            elif hero["floor"] and rise < 0 and hero["thin_floor"] and gap < 24:
                keys = "down " + self.pulse("jump")
            elif hero["floor"]:
                if hero["wall"] or (rise > 2 and gap < run_up):
                    keys += " " + self.pulse("jump")
                elif gap > 90 and rise == 0 and not self.failure and hero["can_dash"]:
                    keys += " " + self.pulse("dash")
            elif self.just_left_the_ground():
                if gap > -rise:
                    keys += " " + self.pulse("jump")
            elif hero["vy"] < 0:
                keys += " jump"
            elif hero["vy"] > flap_speed * (rise < 0) and (rise > 0 or gap > 12 - 1.1 * rise):
                if hero["can_flap"]:
                    keys += " " + self.pulse("jump")
                elif gap > 56:
                    keys += " " + self.pulse("dash")
            yield keys

    def just_left_the_ground(self) -> bool:
        return (
            self.hero.active("falling")
            and 0 <= self.hero["vy"] < 0.7
            and "jump" not in " ".join(self.lines[-12:])
        )

    def climb(self, row: int) -> Keys:
        hero, x, y = self.hero, (self.hero["x"] // TILE + 0.5) * TILE, (row + 1) * TILE
        way = "down" if hero["y"] < y else "up"
        while not (hero["floor"] and abs(hero["y"] - y) < 2):
            yield f"{way} {self.toward(x)}"

    def leave(self, way: str) -> Keys:
        room = self.room
        while self.room == room:
            yield f"{way} {self.pulse('attack') if self.near('foe', 36) else ''}"
        yield from [way] * 4

    def use(self) -> Keys:
        yield from ["", "", "up", *[""] * 12]

    def spar(self) -> Keys:
        """A second or so of the fight with the queen: go for her, or else run about."""
        hero, (queen,) = self.hero, self.all("queen")
        bold, spot = queen.active("resting") or self.dice.random() < 0.7, self.dice.uniform(24, 360)
        leap, dash = self.dice.randrange(-20, 60), self.dice.randrange(-120, 60)
        for tick in range(60):
            gap, rise = queen["x"] - hero["x"], hero["y"] - queen["y"]
            keys = self.toward(queen["x"], 26) if bold else self.toward(spot)
            if bold and not keys and gap * hero["facing"] < 0:
                keys = "right" if gap > 0 else "left"
            if abs(gap) < 44 and -44 < rise < 30:
                keys += " " + self.pulse("attack")
            if hero["vy"] < 0:
                keys += " jump"
            elif hero["thin_floor"] and queen.active("resting"):
                keys = "down " + self.pulse("jump")
            elif tick == leap or (bold and rise > 24 and abs(gap) < 60):
                keys += " " + self.pulse("jump")
            yield keys + " dash" * (tick == dash)

    def duel(self) -> None:
        """Each bout is tried a few times, and the best is played again."""
        (queen,) = self.all("queen")
        while not self.screens.active("epilogue"):
            saved, length, bouts = self.world.snapshot(), len(self.lines), []
            life = self.hero["life"]
            while len(bouts) < 3 or (len(bouts) < 16 and max(bouts)[0] < life):
                for keys in self.spar():
                    self.hold(keys)
                    self.sit_through_talk()
                    if self.screens.active("epilogue"):
                        return
                bouts.append((self.hero["life"], -queen["life"], self.lines[length:]))
                self.rewind(saved, length)
            for keys in max(bouts)[-1]:
                self.hold(keys)
            if self.hero["life"] <= 0:
                raise LookupError("the queen has won")

    def follow(self, way: str) -> None:
        for room, *steps in map(str.split, way.strip().splitlines()):
            for step in steps:
                try:
                    if self.room != room:
                        raise LookupError(f"the hero is in {self.room}")
                    self.take(step)
                except LookupError as error:
                    sys.exit(f"At the step {step} of {room}: {error}.")
            print(f"{len(self.lines):6} {room}")

    def take(self, step: str) -> None:
        if step == "duel":
            self.duel()
        elif step == "use":
            self.attempt(self.use)
        elif step.startswith("climb:"):
            self.attempt(partial(self.climb, int(step.removeprefix("climb:"))))
        elif "," in step:
            self.attempt(partial(self.walk, *map(int, step.split(","))))
        else:
            self.attempt(partial(self.leave, step))

    def start(self) -> None:
        self.tap("confirm")
        self.hold("", 10)
        self.sit_through_talk()

    def write(self, name: str, *head: str) -> None:
        """Watch the ending, and write all that has been pressed as a test."""
        while not any(each.active("farewell") for each in self.all("ending")):
            self.hold("")
        self.hold("", 50)
        changes = (tick for tick, line in enumerate(self.lines) if not tick or line != self.lines[tick - 1])
        lines = [
            *head,
            *(f"{tick} {self.lines[tick] or '-'}" for tick in changes),
            f"{len(self.lines)} expect ending: active(farewell) and slot(1).won and len(game.seen) == 12",
        ]
        text = "\n".join(["# Written by `python -m tools.adventure_bot`.", *lines, ""])
        (GAME / "tests" / f"{name}.inputs").write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    bot = Bot()
    bot.start()
    bot.follow(FIRST_HALF)
    slots, half_way = bot.world.sim.saves.slots, len(bot.lines)
    bot.follow(SECOND_HALF)
    saved = f'{half_way} expect slot(1).shrine_room == "world/Belfry"'
    bot.write("whole_game", "# From a new slot to the ending.", saved)

    bot = Bot()
    bot.world.sim.saves.slots = slots
    bot.start()
    bot.follow(SECOND_HALF)
    loaded = f"set slot(1) = {json.dumps(slots[1].to_json())}"
    bot.write("second_half", "# From the game that whole_game saves in the Belfry to the ending.", loaded)


if __name__ == "__main__":
    main()
