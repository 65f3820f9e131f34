"""The work that the commands and the menu share."""
