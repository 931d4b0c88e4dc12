"""How much a table may hold. docs/guides/spreadsheets.md lists these."""

# Room for the largest number of cells, each with a condition.
MAX_TABLE_BYTES = 2_000_000
# 500 states in four environments with nine inputs. More would pass the limit on a machine's terms.
MAX_CELLS = 20_000
# Some thirty conditions, and far more than a spreadsheet can show.
MAX_CELL_LENGTH = 1_000
# Of inputs, and of senses. Each can nest a condition one level deeper.
MAX_NAMES = 32
# Of inputs, and of senses. Each doubles the work of finding a short condition.
MAX_COMBINED_NAMES = 8
# Each arrow is weighed against every `+` row and column of its state. This many take a few seconds.
MAX_COMBINED_WORK = 200_000
