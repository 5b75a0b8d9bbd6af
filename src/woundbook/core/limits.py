"""Limits on input, each far above real play."""

DICE = 100
NUMBER = 1_000
NAME = 100
TEXT = 1_000
LONG_TEXT = 5_000
ITEMS = 100  # in any one list or mapping on a sheet or an action
ANSWERS = 10_000
CHARACTERS = 20_000
ACTIONS = 200_000
FILE_BYTES = 2_000_000
EXPORT_BYTES = 1_000_000_000
EXPORT_ENTRY_BYTES = 30_000_000
EXPORT_ENTRY_VALUES = 1_500_000
NESTING = 20
VALUES = 1_000_000  # in one file, with its YAML aliases written out
