"""The work that the commands and the menu share. It is handed a frontend, and never picks one."""
