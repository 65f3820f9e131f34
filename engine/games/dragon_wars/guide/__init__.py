"""Dragon Wars in words."""
