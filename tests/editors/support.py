"""The repository's machines and scripts, and what the lexers make of them."""

import re
from functools import cache
from pathlib import Path

from cavort.base.files import decode
from cavort.editors.lexers import MachineLexer, ScriptLexer

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "editors" / "vscode"
LEXERS = {"fsm": MachineLexer(), "inputs": ScriptLexer()}


@cache
def texts(kind):
    """Each file of this kind, and each such example in the manual, by name."""
    folders = ("src", "tests", "examples", "benchmarks")
    paths = sorted(path for folder in folders for path in (ROOT / folder).rglob(f"*.{kind}"))
    found = {str(path.relative_to(ROOT)): decode(path.read_bytes(), path.name) for path in paths}
    for page in sorted((ROOT / "docs").rglob("*.md")):
        blocks = re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
        found |= {f"{page.name} {number}": text for number, text in enumerate(blocks)}
    return found


@cache
def lexed(kind, text):
    return [(token, value) for _, token, value in LEXERS[kind].get_tokens_unprocessed(text)]
