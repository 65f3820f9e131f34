"""This package carries bytes to another peer, by TCP and TLS, directly or through a relay."""
