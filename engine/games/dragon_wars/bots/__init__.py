"""The bots that know Dragon Wars: `basic`, and the judgement that `expert` searches with."""
