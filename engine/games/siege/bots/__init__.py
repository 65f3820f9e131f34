"""The bots that know Siege: `basic`, and the judgement that `expert` searches with."""
