"""The process and its surroundings: output, input, signals, files and background work."""
