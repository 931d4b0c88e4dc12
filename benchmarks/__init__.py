"""Speed, as ratios to a peer or a baseline in the same run. `python dev.py bench [NAME...]` runs them."""
