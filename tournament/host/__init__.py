"""The organiser's side of an event."""
