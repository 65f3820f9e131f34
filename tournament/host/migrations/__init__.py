"""The tournament store's migrations."""
