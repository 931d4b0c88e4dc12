"""Data tables: the CSV files of a game's data/ folder, as typed columns."""
