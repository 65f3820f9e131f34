"""Painting in a terminal, with no knowledge of any game."""
