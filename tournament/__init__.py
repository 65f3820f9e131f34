"""Tournaments. The layer is reserved and exports nothing yet."""
