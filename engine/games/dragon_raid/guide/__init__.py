"""Dragon Raid in words."""
