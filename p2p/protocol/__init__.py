"""The signed log and its state machine: entries in, entries and events out. No I/O."""
