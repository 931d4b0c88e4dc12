"""How much a machine may ask for. Each limit is far above real use; docs/reference/formats.md lists them."""

# About 100,000 lines, which load in seconds.
MAX_FILE_BYTES = 4_000_000
# Keeps Python's own expression parser quick.
MAX_LINE_LENGTH = 10_000
# Blocks, expressions and `extends` are walked recursively, and must fit Python's stack together.
MAX_NESTING = 40
MAX_EXPRESSION_DEPTH = 100
MAX_EXTENDS_DEPTH = 20
# A `def` that uses another twice, which uses another twice..., doubles at each step.
MAX_EXPANDED_NODES = 20_000
# About 20,000 rules in one machine. A few lines of defs can ask for more, and must not take long to refuse.
MAX_MACHINE_NODES = 200_000
# `text = text + text` would otherwise fill the memory within a second.
MAX_TEXT_LENGTH = 10_000
# Of `tr` within `tr`, which is walked recursively.
MAX_TEXT_DEPTH = 16
# Of one list, set or dict, with all that is nested in it. So walking a value never takes long.
MAX_COLLECTION_SIZE = 100_000
CHARACTERS_PER_ITEM = 100
MAX_COLLECTION_DEPTH = 10
# Python compiles no more than 20 nested blocks, and the tick needs some of those.
MAX_LOOP_NESTING = 10
# In one tick, and again in one picture. A step is a turn of a loop, or an item that a built-in goes through.
MAX_ACTOR_STEPS = 1_000_000
MAX_WORLD_STEPS = 10_000_000
TERMS_PER_STEP = 25
STEPS_PER_CALL = 10
ITEMS_SHIFTED_PER_STEP = 100
# For all constants of a game, which are worked out by a slower interpreter.
MAX_LOAD_STEPS = 4_000_000
# Of all actors, game values and waiting events. It is some 200 MB.
MAX_WORLD_ITEMS = 5_000_000
STEPS_BETWEEN_COUNTS = 1_000_000
# Ten seconds at the usual rate. A press is remembered no longer.
MAX_PRESS_WINDOW = 600
# Beyond this, mistakes are mostly echoes, or the file is not a machine at all.
MAX_ERRORS = 100
# These three stop a runaway `push`, `spawn` or `send` before it takes the computer down.
MAX_STACK_DEPTH = 100
MAX_ACTORS = 100_000
MAX_QUEUED_EVENTS = 200_000
MAX_SLOT_NUMBER = 999
# For one slot, and for one `saved var`. It is some fifty thousand objects that each keep a value.
MAX_STORED_BYTES = 4_000_000
# The longest cheat code has about twenty steps. Each `|` multiplies the ways to give a command.
MAX_COMMAND_STEPS = 64
MAX_COMMAND_WAYS = 64
# Characters typed, and steps of the mouse wheel, in one tick. They keep a tick's input small.
MAX_TYPED, MAX_SCROLL = 32, 100
