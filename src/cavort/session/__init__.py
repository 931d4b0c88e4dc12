"""One run of a game. `main_loop.py` is the loop; here too are rewinding, recordings and saves."""
