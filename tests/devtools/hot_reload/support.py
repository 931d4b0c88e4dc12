import shutil

from cavort.devtools.hot_reload.migrate import migrate
from cavort.project.loading import open_game
from cavort.project.templates import GAMES
from cavort.session.session import Session
from tests.support import make_game


def begin(folder, machines, files=None):
    return Session(open_game([make_game(folder, machines, files)]))


def copy_of(name, folder):
    return shutil.copytree(GAMES / name, folder / name)


def rewrite(path, *changes):
    """`changes` are old and new texts in turn."""
    text = path.read_text(encoding="utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, encoding="utf-8")


def edited(session, *changes, file="machines/main.fsm"):
    rewrite(session.game.folder / file, *changes)
    return migrate(session, open_game([session.game.folder]))


def play(session, ticks=1, *held):
    for _ in range(ticks):
        session.world.step(held)
    return session


def actors(session, machine):
    return [each for each in session.world.actors if each.machine.name == machine]
