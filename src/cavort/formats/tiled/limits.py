"""How much a Tiled map may ask for. Each limit is checked before the memory is taken."""

# In all tile layers together: 128 MB, or 32 layers of 1,000 x 1,000.
MAX_CELLS = 32 * 1024 * 1024
# In all tilesets together. A sheet of 8,192 x 8,192 pixels cut at 16 has this many.
MAX_TILES = 512 * 512
# Tiles may be scaled to the grid, and one of this size takes 64 MB.
MAX_GRID_SIDE = 4096
# Groups in groups and properties in properties are read by recursion.
MAX_NESTING = 32
# In one class with all the classes inside it, which could otherwise double at every step.
MAX_MEMBERS = 10_000
