"""The protocol is a state machine that reads a game's signed log. It has no I/O and no clock.

Start with `table`, which accepts records. docs/protocol.md is the specification.
"""
