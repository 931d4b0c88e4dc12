"""The manual's examples run, and its links and generated pages are current."""

import re
from pathlib import Path

import pytest

from cavort.cli.main import main
from cavort.model import limits
from tests.docs.reader import PAGES, ROOT, Reader, blocks
from tools import vocabulary as vocabulary_page

MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def machines_on(page):
    return [each.text for each in blocks(ROOT / "docs" / page, "fsm")]


@pytest.mark.parametrize("page", [each for each in PAGES if blocks(each)], ids=lambda page: page.name)
def test_a_page_can_be_followed(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Reader(page).follow()


@pytest.mark.parametrize(
    "block",
    [
        "```fsm\nmachine a:\n    when nothing -> stay\n```",
        "```console\n$ cavort check meadow\n1 error, 0 warnings\n```",
        "```sh\ncavort check meadow --pedantic\n```",
        "```diff\n@@ meadow/game.toml @@\n-no such line\n```",
        "```toml\nsize = 3\n```",
        "```inputs\nsoon jump\n```",
        "```\nof no language\n```",
    ],
)
def test_a_wrong_example_is_noticed(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page.md").write_text(f"{block}\n", encoding="utf-8")
    with pytest.raises(Exception, match=r"in the block at page\.md:1"):
        Reader(Path("page.md")).follow()


def test_the_smallest_fighter_is_the_one_that_is_tested():
    tested = ROOT / "examples" / "three_buttons" / "machines" / "boxer.fsm"
    assert tested.read_text(encoding="utf-8") in machines_on("guides/fighting.md")


def test_the_enemy_to_extend_is_the_one_that_is_tested():
    tested = ROOT / "src" / "cavort" / "games" / "patrol" / "machines" / "creature.fsm"
    assert tested.read_text(encoding="utf-8") in machines_on("guides/enemies.md")


def test_the_architecture_page_names_files_that_exist():
    text = (ROOT / "docs/internals/architecture.md").read_text(encoding="utf-8")
    paths = set(re.findall(r"`([\w/]+(?:/|\.py))`", text)) - {"src/cavort/"}
    assert len(paths) > 30 and [each for each in paths if not (ROOT / "src/cavort" / each).exists()] == []


def anchors_of(page):
    headings = re.findall(
        r"^#+ (.*)", re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8")), re.M
    )
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_guides_and_the_reference_use_the_words_that_readers_search_for():
    words = ["hitbox", "hitstop", "hitstun", "knockback", "coyote time"]
    words += ["gamepad", "pathfinding", "hot reload", "deterministic", "statechart"]
    pages = [page for page in PAGES if page.parent != ROOT and page.name != "glossary.md"]
    text = " ".join(word for page in pages for word in page.read_text(encoding="utf-8").lower().split())
    assert [word for word in words if word not in text] == []


def test_the_manual_names_every_option_and_no_other():
    options = {
        name: {
            flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag[0] == "-"
        }
        for name, command in main.commands.items()
    }
    every = {flag for flags in options.values() for flag in flags if flag.startswith("--")}
    assert sorted(flag for flag in every if not re.search(rf"{flag}(?![\w-])", MANUAL)) == []
    for name, rest in re.findall(r"`cavort ([a-z]+)\b([^`]*)`", MANUAL):
        assert set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", rest)) <= options[name], f"cavort {name}{rest}"


def test_the_vocabulary_page_is_current():
    assert vocabulary_page.PAGE.read_text(encoding="utf-8") == vocabulary_page.page()


def test_every_limit_of_the_language_is_stated():
    text = (ROOT / "docs/reference/formats.md").read_text(encoding="utf-8")
    values = {name: value for name, value in vars(limits).items() if name.startswith("MAX_")}
    assert [name for name, value in values.items() if f"| {value:,}" not in text] == []
