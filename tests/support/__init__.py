"""This package holds the helpers that the tests share."""
