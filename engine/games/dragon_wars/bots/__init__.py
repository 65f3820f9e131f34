"""These modules hold Dragon Wars' `basic` bot, and the judgement that guides `expert`."""
