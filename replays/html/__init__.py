"""Web pages that show a replay."""
