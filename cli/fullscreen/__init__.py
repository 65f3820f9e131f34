"""The full-screen frame that all games share: menu, lobby, table, log and help."""
