"""Statistical tests that cards, positions and dice come up evenly."""
