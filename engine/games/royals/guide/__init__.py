"""Royals in words."""
