"""The game's actions, but for the two in `attack`."""
