"""From syntax to the model: names looked up, types checked, defs expanded."""
