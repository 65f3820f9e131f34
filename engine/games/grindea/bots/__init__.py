"""The bots that know Grindea: `basic`, and the judgement that `expert` searches with."""
