"""Rosters: a character on each row, under headers that come from the ruleset's sheet."""
