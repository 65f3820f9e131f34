"""Each game is a package that exports `GAME`. docs/adding-a-game.md lists the files in one."""
