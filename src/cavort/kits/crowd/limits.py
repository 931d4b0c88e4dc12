"""How much a crowd may ask for."""

# About a gigabyte of a machine with a dozen variables.
MAX_MEMBERS = 10_000_000
# numba needs a minute or more to compile this many.
MAX_VALUES = 10_000
# Every way of every arrow is written out, which grows with the product of the two.
MAX_STATES = 250
MAX_RULES = 1_000
# Regions are bits of one machine word.
MAX_LAYERS = 60
MAX_THREADS = 256
