"""These modules hold Grindea's `basic` bot, and the judgement that guides `expert`."""
