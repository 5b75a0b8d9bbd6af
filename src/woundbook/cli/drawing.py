"""Cards, log entries and advice, as text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from woundbook.campaign.replies import Pending
from woundbook.cli.console import Console
from woundbook.core.outcome import sentences
from woundbook.core.report import Card, Entry, Step
from woundbook.core.table import DOWN
from woundbook.core.view import Bar, Boxes, Ladder, Meter, View
from woundbook.odds.reply import Advice
from woundbook.odds.wording import option_effects, option_in_brief

_LONGEST_BAR = 20


def draw_entry(console: Console, entry: Entry, numbered: bool = False) -> None:
    console.say(entry.title, "strong", f"{entry.id}. " if numbered else "")
    draw_steps(console, entry.steps)


def draw_steps(console: Console, steps: Iterable[Step]) -> None:
    for step in steps:
        console.say(step.text, indent=f"  {step.rule:<4}")


def draw_cards(
    console: Console,
    cards: Iterable[Card],
    table: View | None = None,
    abilities: Literal["", "names", "text"] = "",
) -> None:
    """With `abilities`, each card also has its attacks, and its abilities' names or whole text."""
    for card in cards:
        outlook = card.outlook.upper() if card.outlook in DOWN else card.outlook
        title = f"{card.name}{npc_suffix(card.npc, card.hidden)}: {card.view.badge or outlook}"
        if card.outlook == "dead":
            console.say(title, card.outlook)
            console.flow(_meters(card.view.meters), "   ", "  ")
            continue
        facts = " · ".join(card.view.facts)
        beside = len(title) + len(facts) + 3 <= console.width
        console.say(f"{title}   {facts}" if beside else title, card.outlook)
        console.flow(() if beside else card.view.facts, " · ", "  ")
        console.flow(_meters(card.view.meters), "   ", "  ")
        notes = [f"Note: {note}" for note in card.notes]
        console.flow([*card.effects, *_tags_not_said(card), *notes], " · ", "  ")
        console.flow([f"Due: {due}" for due in card.view.due], " · ", "  ")
        if abilities:
            draw_attacks(console, card, in_full=abilities == "text")
    if table and table.facts + table.due:
        console.say(" · ".join(table.facts + table.due), "strong")


def draw_attacks(console: Console, card: Card, actions: str = "", in_full: bool = False) -> None:
    """A character's `actions`, attacks and abilities."""
    attacks = f"Attacks: {', '.join(card.attacks)}" if card.attacks else ""
    console.flow(list(filter(None, [actions, attacks])), " · ", "  ")
    features = card.view.features
    for each in features if in_full else ():
        told = sentences(filter(None, [each.effect, each.text]))
        console.say(f"{each.name} ({each.standing}): {told}", indent="  ", hang="    ")
    for standing in () if in_full else sorted({each.standing for each in features}):
        names = ", ".join(each.name for each in features if each.standing == standing)
        console.say(f"Abilities {standing}: {names}", indent="  ", hang="    ")


def _tags_not_said(card: Card) -> list[str]:
    """The tags that the rest of the card leaves out, such as an empty weapon."""
    view = card.view
    said = [view.badge, *view.facts, *card.effects, *view.due, *(m.label for m in view.meters)]
    text = "\n".join(said).lower()
    return [
        tag for tag in view.tags if tag.partition(":")[0].rstrip(" 0123456789").lower() not in text
    ]


def npc_suffix(npc: bool, hidden: bool) -> str:
    """What follows a name, to show that the character is the GM's."""
    return " (hidden)" if hidden else " (NPC)" if npc else ""


def option_text(option: str, label: str) -> str:
    """An option as it is typed and, if that differs, as it is labelled."""
    return option if label == option else f"{option}  {label}"


def draw_waiting(console: Console, waiting: Iterable[Pending]) -> None:
    for pending in waiting:
        console.say(f"{pending.title}. {pending.status}. See `answer`.", "hurt")


def _meters(meters: Sequence[Meter]) -> Iterator[str]:
    family = ""
    for meter in meters:
        # Track 1, Track 2, Track 3 fit on a line as Track 1, 2, 3.
        label = meter.label.removeprefix(family)
        family = f"{meter.label.rpartition(' ')[0]} "
        if isinstance(meter, Bar):
            yield f"{label} {_bar(meter)} {meter.figure}"
        elif isinstance(meter, Ladder):
            rungs = [f"[{n}]" if n == meter.value else str(n) for n in range(len(meter.rungs))]
            yield f"{label} {' '.join(rungs)} {meter.rungs[meter.value]}"
        else:
            yield f"{label} {_boxes(meter)} {meter.note}".strip()


def _bar(bar: Bar) -> str:
    cells = min(bar.maximum, _LONGEST_BAR)
    full = -(-min(bar.value, bar.maximum) * cells // max(bar.maximum, 1))
    return "█" * full + "░" * (cells - full) + "!" * (bar.value > bar.maximum)


def _boxes(boxes: Boxes) -> str:
    marks = {n: "■" if n in boxes.marked else "□" for n in range(1, len(boxes.names) + 1)}
    return "".join(f"({mark})" if n == boxes.shield else mark for n, mark in marks.items())


def draw_advice(console: Console, advice: Advice) -> None:
    for option in advice.options:
        name = option_text(option.option, option.label)
        brief = ", ".join(option_in_brief(option, advice.options))
        head = f"{name}{' (default)' if option.default else ''}"
        console.say(f"{head}: {brief}" if brief else head, indent="    ", hang="        ")
        for effect in option_effects(option, advice.options):
            console.say(effect, "faint", indent="        ", hang="          ")
    for figure, why in advice.not_calculated.items():
        console.say(f"Not calculated: {figure}, as {why}.", "faint", indent="    ")
