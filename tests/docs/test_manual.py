"""The manual's examples run, and its links and generated pages are current."""

import re
from pathlib import Path

import pytest

from cavort.app.loading import vocabulary
from cavort.machine import limits
from cavort.machine.build import build_program
from cavort.world.library import Library
from tools import vocabulary as vocabulary_page

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


MACHINES = [
    pytest.param(text, id=f"{page.name}-{number}")
    for page in PAGES
    for number, text in enumerate(blocks(page, "fsm"))
    if page.name != "python.md"
]


@pytest.mark.parametrize("text", MACHINES)
def test_machines_in_the_manual_compile(text):
    for machine in Library(build_program(text, "manual.fsm", vocabulary())).machines.values():
        assert machine.code.run


def test_the_smallest_fighter_is_the_one_that_is_tested():
    tested = (ROOT / "examples" / "three_buttons" / "machines" / "boxer.fsm").read_text(encoding="utf-8")
    assert tested in blocks(ROOT / "docs" / "fight.md", "fsm")


def test_the_enemy_to_extend_is_the_one_that_is_tested():
    tested = ROOT / "src" / "cavort" / "games" / "patrol" / "machines" / "creature.fsm"
    assert tested.read_text(encoding="utf-8") in blocks(ROOT / "docs" / "steering.md", "fsm")


def test_the_python_page_runs(tmp_path, monkeypatch):
    page = ROOT / "docs" / "python.md"
    monkeypatch.chdir(tmp_path)
    for text in blocks(page, "fsm"):
        Path(re.match(r"# (\S+)", text)[1]).write_text(text, encoding="utf-8")
    names = {}
    for text in blocks(page, "python"):
        exec(text, names)
    assert names["world"].tick > 0


def test_the_filters_page_runs():
    names = {}
    for text in blocks(ROOT / "docs" / "filters.md", "python"):
        exec(text, names)
    assert "filter_posterize" in vocabulary([names["posterize"]]).functions


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_vocabulary_page_is_current():
    assert vocabulary_page.PAGE.read_text(encoding="utf-8") == vocabulary_page.page()


def test_every_limit_of_the_language_is_stated():
    text = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    values = {name: value for name, value in vars(limits).items() if name.startswith("MAX_")}
    assert [name for name, value in values.items() if f"| {value:,}" not in text] == []
