"""Scenario files: reading one, and playing it at a table in memory."""
