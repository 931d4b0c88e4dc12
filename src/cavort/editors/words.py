"""The words that are coloured.

Pygments imports every installed lexer whenever any program has it guess a language, so these are not taken
from the parser, which is slow to import. tests/editors/test_words.py holds the two together.
"""

STATES = ("state", "final", "choice", "layer")
CONDITIONS = ("when", "after")
VARIABLES = ("input", "sense", "const", "var")
BEFORE_VAR = ("saved", "slot", "kept")
PHASES = ("enter", "tick", "exit", "draw")
# All that start a line and are followed by a name or a condition.
OPENERS = (
    *STATES,
    *CONDITIONS,
    *VARIABLES,
    *("machine", "extend", "on", "event", "def", "command", "ignore"),
    *BEFORE_VAR,
)

MOVES_TO_A_STATE = ("again", "resume", "push", "clear")
MOVES_ALONE = ("pop", "stay")

# No name can be one of these, so they are coloured wherever they stand.
CONTROL = ("if", "elif", "else", "for", "break", "continue", "del", "let", "pass")
LOGIC = ("and", "or", "not", "in", "is")
LITERALS = ("true", "false", "none")
OWNERS = ("self", "game")
# Only before a dot, since a machine may have a variable of this name.
TABLES = "data"

DIRECTIONS = ("U", "D", "B", "F", "UB", "UF", "DB", "DF")
BUTTONS = ("a", "b", "c", "x", "y", "z", "s")
