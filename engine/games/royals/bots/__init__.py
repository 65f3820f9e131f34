"""The bots that know Royals: `basic`, and the judgement that `expert` searches with."""
