"""These modules hold the `basic` bot of Royals, and the judgement that guides `expert`."""
