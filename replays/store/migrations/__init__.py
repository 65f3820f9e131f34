"""The library index's migrations."""
