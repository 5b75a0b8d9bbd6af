"""All that a ruleset needs to import. The built-in games use nothing else."""

from woundbook.core import limits
from woundbook.core.actions import Action, Chosen, Form, Note, Override, Toggle, needs_only
from woundbook.core.dice import Dice, Lookup, Pool, d
from woundbook.core.errors import InvalidInput, Refused
from woundbook.core.line_editor import LineEditor
from woundbook.core.listings import Listing
from woundbook.core.model import Model, Options, Sheet
from woundbook.core.play import Play
from woundbook.core.questions import Choice, Roll
from woundbook.core.report import Status
from woundbook.core.ruleset import Due, Move, Plan, Recovery, Ruleset, Turns
from woundbook.core.table import TABLE, Outlook, Table, Who
from woundbook.core.turn_options import TurnOption
from woundbook.core.values import (
    Count,
    DiceCount,
    Items,
    Listed,
    LongText,
    Name,
    Names,
    Numeric,
    Pairs,
    Positive,
    Signed,
    Text,
    distinct,
    from_json,
    named_lines,
)
from woundbook.core.view import Bar, Boxes, Feature, Ladder, View
from woundbook.core.words import complete, count, fold, fold_name, listing, quote, unknown

__all__ = [
    "TABLE", "Action", "Bar", "Boxes", "Choice", "Chosen", "Count", "Dice", "DiceCount", "Due",
    "Feature", "Form", "InvalidInput", "Items", "Ladder", "LineEditor", "Listed", "Listing",
    "LongText", "Lookup", "Model", "Move", "Name", "Names", "Note", "Numeric", "Options", "Outlook",
    "Override", "Pairs", "Plan", "Play", "Pool", "Positive", "Recovery", "Refused", "Roll",
    "Ruleset", "Sheet", "Signed", "Status", "Table", "Text", "Toggle", "TurnOption", "Turns",
    "View", "Who", "complete", "count", "d", "distinct", "fold", "fold_name", "from_json", "limits",
    "listing", "named_lines", "needs_only", "quote", "unknown",
]  # fmt: skip
