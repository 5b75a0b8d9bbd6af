"""The game's actions."""
