"""Matches between any two fighters, by the rules and screens of the bundled fighting game."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cavort.app.art import read_art
from cavort.app.loading import Game, files_in, folder_of, open_game, vocabulary
from cavort.app.templates import GAMES
from cavort.machine.build import read_program
from cavort.machine.findings import Finding, LoadError, Place, did_you_mean, refusal
from cavort.machine.values import Value
from cavort.world.library import Library, Machine
from cavort.world.world import World

HOST = GAMES / "fighter"


class Card:
    """The bundled game, with the fighters from elsewhere that have been asked for as its guests."""

    def __init__(self) -> None:
        self.game = open_game([HOST])
        self._guests: dict[Path, str] = {}

    def fighter(self, written: str) -> str:
        """The name in the game of a bundled fighter, or of the one in a file or folder."""
        path, own = Path(written), [each.name for each in players_of(self.game.library)]
        if written in own and not path.is_file():
            return written
        if not path.exists():
            hint = did_you_mean(written, own) or f"; the bundled ones are {' and '.join(own)}"
            raise refusal(Place(written), "file", f"there is no such fighter, file or folder{hint}")
        if path.resolve() not in self._guests:
            self._guests[path.resolve()] = self._admit(*self._open(path))
        return self._guests[path.resolve()]

    def stage(self, written: str) -> str:
        machines = self.game.library.machines
        if written in machines and machines[written].model.place.file.endswith("stage.fsm"):
            return written
        raise refusal(Place(written), "file", "there is no such stage; the bundled one is courtyard")

    def _open(self, path: Path) -> tuple[Machine, Game]:
        if path.is_file() and path.suffix.lower() != ".fsm":
            raise refusal(Place(str(path)), "file", "a fighter is a .fsm file or a game folder")
        home = folder_of(path)
        game = open_game([home]) if home else self._with_host(path)
        machines = [each for each in players_of(game.library) if path.is_dir() or _is_from(each, path)]
        if not machines:
            message = (
                "there is no fighter here: a machine that `uses fight`, or extends one, and has commands"
            )
            raise refusal(Place(str(path)), "missing", message)
        return machines[0], game

    def _with_host(self, path: Path) -> Game:
        """A file in no game may extend the bundled fighters. Its sheets lie beside it, or in `art`."""
        if path.is_dir():
            return open_game([path])
        program = read_program([*files_in(HOST, "machines", (".fsm",)), path], vocabulary())
        assets = replace(self.game.library.assets, sheets=dict(self.game.library.assets.sheets))
        findings: list[Finding] = []
        beside = path.parent / "art" if (path.parent / "art").is_dir() else path.parent
        assets.sheets |= read_art(beside, assets, program, findings)
        if findings:
            raise LoadError(findings)
        return replace(self.game, library=Library(program, assets))

    def _admit(self, machine: Machine, home: Game) -> str:
        library, name = self.game.library, machine.name
        while name in library.machines:
            name += "_"
        library.machines[name] = machine
        self.game.sounds.update(home.sounds)
        if portrait := home.library.assets.sheets.get(f"portrait_{machine.name}"):
            library.assets.sheets[f"portrait_{name}"] = portrait
        return name


def players_of(library: Library) -> Iterator[Machine]:
    """The machines that can be played, those that others only extend last of all."""
    fighters = [each for each in library.machines.values() if each.model.commands]
    bases = {name for each in fighters for name in each.model.lineage[1:]}
    yield from (each for each in fighters if each.name not in bases)
    yield from (each for each in fighters if each.name in bases and each.name in library.assets.sheets)


def _is_from(machine: Machine, path: Path) -> bool:
    return Path(machine.model.place.file).resolve() == path.resolve()


def open_match(
    first: str,
    second: str,
    stage: str | None = None,
    levels: tuple[int, int] = (0, 0),
    skip_intro: bool = False,
) -> Game:
    """A level of 0 is a person."""
    card = Card()
    start: dict[str, Value] = {"fighter1": card.fighter(first), "fighter2": card.fighter(second)}
    start |= {
        "cpu1": bool(levels[0]),
        "cpu2": bool(levels[1]),
        "skip_intro": skip_intro,
        "only_a_match": True,
    }
    if stage is not None:
        start["stage"] = card.stage(stage)
    if any(levels):
        start["skill"] = float(max(levels))
    return replace(card.game, start=start)


def outcome(world: World) -> str:
    """Who has won the match, or nothing while it goes on."""
    match = next(iter(world.sim.roster.of_machine("match")), None)
    if match is None or not match.ended or not match["decided"]:
        return ""
    wins = match["wins1"], match["wins2"]
    score = f"{max(wins)} to {min(wins)}, after {world.tick:,} ticks."
    side = 1 if wins[0] > wins[1] else 2
    return (
        f"A draw, {score}"
        if wins[0] == wins[1]
        else f"Player {side}, {match[f'p{side}']['title']}, wins {score}"
    )
