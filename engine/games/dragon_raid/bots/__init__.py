"""The bots that know Dragon Raid: `basic`, and the judgement that `expert` searches with."""
