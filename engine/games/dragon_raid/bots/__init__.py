"""These are Dragon Raid's `basic` bot, and the intuition that guides the `expert` bot."""
