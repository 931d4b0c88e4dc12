"""Text in a game's fonts: choosing glyphs, wrapping, ordering and drawing."""
