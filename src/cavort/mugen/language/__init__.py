"""The state language: from the lines of a `.cns` to terms of the model, and from those to Python."""
