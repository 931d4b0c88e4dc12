"""A fighter's sprite sheet, for `cavort view`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cavort.analysis.string_values import possible_values
from cavort.base.diagnostics import Span, load_error
from cavort.devtools.viewer.open_file import view_sheet
from cavort.kits.fight.tools.fighting_game import find_fighting_game
from cavort.kits.fight.tools.match_setup import MatchSetup


def view_fighter(path: Path, screenshot: Path | None, costume: int | None, only: Sequence[str]) -> None:
    """The sheet of the fighter of that name, or of the one in a `.fsm`."""
    setup = MatchSetup(home=find_fighting_game(str(path)), run_python=False)
    machine = setup.game.library.machines[setup.fighter(str(path))]
    sheets, model = machine.library.assets.sheets, machine.model
    if "sprite" in model.variables:
        names = [str(each.value) for each in possible_values(model, "sprite", ()).values]
    else:
        names = [name for name in model.lineage if name in sheets][:1]
    if not names or names[0] not in sheets:
        raise load_error(Span(str(path)), "missing", f"`{machine.name}` starts without a sprite sheet")
    costumes = dict(enumerate((sheets[name] for name in names if name in sheets), start=1))
    if costume is not None and costume not in costumes:
        message = f"there is no costume {costume}; it has {', '.join(map(str, costumes))}"
        raise load_error(Span(str(path)), "unknown-name", message)
    view_sheet(Path(model.span.file), costumes[costume or 1], screenshot, only)
