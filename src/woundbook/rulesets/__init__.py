"""The built-in games. Each has the same parts: sheet, state, harm, recovery, actions, view."""
