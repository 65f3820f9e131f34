"""The data folder: keys, seats, replays, and the index of them."""
