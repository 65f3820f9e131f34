"""Grindea in words."""
