"""Save slots, as the manual tells them."""

from tests.reference.operations import require, whole
from tests.reference.values import copied, from_engine


class Slots:
    """Its methods have the names of the language's words."""

    WORDS = ("save_slot", "load_slot", "delete_slot", "new_game", "has_slot", "slot")

    def __init__(self, world):
        self.world = world
        self.declared = {name: each.default for name, each in world.program.game.items() if each.slot}
        self.saved = {}  # number: values
        self.due = set()  # to be stored when the tick ends

    def save_slot(self, number):
        self.world.note("slot saved twice in a tick", _number(number) in self.due)
        self.saved[number] = self._game()
        self.due.add(number)

    def load_slot(self, number):
        require(self.has_slot(number))
        self._leave_game()
        self.world.game.update(copied(self.saved[number]))

    def new_game(self):
        self._leave_game()
        self.world.game.update({name: from_engine(each) for name, each in self.declared.items()})

    def delete_slot(self, number):
        self.world.note("filled slot deleted", self.saved.pop(_number(number), None))
        self.due.discard(number)

    def has_slot(self, number):
        return _number(number) in self.saved

    def slot(self, number, name):
        require(self.has_slot(number))
        return copied(self.saved[number][name])

    def store_due(self):
        for number in self.due:
            self.world.note("change after a save", self.saved[number] != self._game())
            self.saved[number] = self._game()
        self.due = set()

    def _leave_game(self):
        self.world.note("load after a save", self.due)
        self.store_due()

    def _game(self):
        return {name: copied(self.world.game[name]) for name in self.declared}


def _number(number):
    require(0 <= whole(number) <= 999)
    return number
