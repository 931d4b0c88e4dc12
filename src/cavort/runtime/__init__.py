"""Actors and the tick. Nothing here draws, plays sound or reads a device."""
