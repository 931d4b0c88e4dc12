"""What `cavort view` shows: levels, sprites and pictures that pan and zoom."""
