"""Scripts that measure and tune the games and their bots. The test suite does not run them."""
