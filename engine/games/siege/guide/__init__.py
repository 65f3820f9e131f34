"""Siege in words."""
