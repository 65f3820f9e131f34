"""These are Siege's `basic` bot, and the intuition that guides the `expert` bot."""
