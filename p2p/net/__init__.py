"""Peers on trio: channels, lobbies, forwarding, clocks and recovery."""
