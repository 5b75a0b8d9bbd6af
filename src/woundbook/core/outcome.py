"""The summary of an entry: its announcements, and what changed in each character's view."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from woundbook.core.actions import Action, Override
from woundbook.core.meters import meter_change
from woundbook.core.record import Outcome, Record, StoredStep
from woundbook.core.table import DOWN, TABLE, Table, Who
from woundbook.core.view import Meter, View
from woundbook.core.words import listing

_MOST_SENTENCES = 16
_WAYS_TO_SAY = {
    "dead": (" is dead", " are dead", " dies"),
    "dying": (" is dying",),
    "up": (" is no longer", " is alive again"),
}
_MOST_VIEWS = 4096
_views: dict[object, tuple[View, object]] = {}


def outcome_of(
    before: Table,
    after: Table,
    action: Action,
    record: Record,
    changed: Iterable[Who] = (),
) -> tuple[Outcome, ...]:
    """What became of each of an action's targets, and of the others that it `changed`.

    Changes of outlook come first. A target whose view is as it was gets the last step about them,
    unless the action is their own test, which is summed up as passed or failed.
    """
    targets, steps, outlooks, numbers = record.who, record.steps, [], []
    passed = None if record.by or len(targets) != 1 else (record.result or {}).get("success")
    if passed is not None:
        numbers.append(Outcome(f"{targets[0]} {'passes' if passed else 'fails'} the test", targets))
    for who in dict.fromkeys((*targets, *changed)):
        if who not in before.characters or who not in after.characters:
            continue
        old, new = before.states[who], after.states[who]
        was, now, public = old.outlook, new.outlook, ""
        if was == now:
            if who in targets and after.characters[who].npc and not isinstance(action, Override):
                public = _how_they_look(before, after, action, who)
        elif was not in DOWN and now not in DOWN:
            public = f"{who} looks {now}"
        elif not _is_announced(steps, who, now):
            outlooks.append(Outcome(f"{who} is {now if now in DOWN else f'no longer {was}'}"))
        if old != new and (changes := _changes(before, after, who, died=now == "dead")):
            numbers.append(Outcome(f"{who}: {changes}", (who,), public))
        elif passed is None and (who in targets or not targets):
            last = next((step for step in reversed(steps) if who in step.text), None)
            if last and not last.is_news:
                numbers.append(Outcome(last.text, last.numbers, public))
    return (*outlooks, *numbers)


def is_aimed_at_someone(table: Table, action: Action) -> bool:
    """Whether the action is done to someone, so that even no effect is worth telling."""
    return type(action) is table.ruleset.actions[0] or "by" in vars(action)


def _how_they_look(before: Table, after: Table, action: Action, who: Who) -> str:
    """What those who cannot see an NPC's numbers are told, when the outlook is as it was."""
    if change := _harm(_view(after, who)) - _harm(_view(before, who)):
        return f"{who} looks {'worse' if change > 0 else 'better'}"
    return f"{who} looks no worse" if is_aimed_at_someone(before, action) else ""


def _harm(view: View) -> int:
    """A number that rises with any harm that the meters show."""
    return sum(-each.value if getattr(each, "good", False) else each.value for each in view.meters)


def _is_announced(steps: Sequence[StoredStep], who: Who, outlook: str) -> bool:
    said_of_them = [step.text.lower().partition(who)[2] for step in steps if step.is_news]
    ways = _WAYS_TO_SAY.get(outlook, _WAYS_TO_SAY["up"])
    return any(words in text for words in ways for text in said_of_them)


def _changes(before: Table, after: Table, who: Who, died: bool) -> str:
    old = _view(before, who)
    if died:  # the dead have not recovered from whatever their view now lacks
        old = old._replace(tags=(), badge="")
    return view_changes(old, _view(after, who))


def _view(table: Table, who: Who) -> View:
    """Kept, because the view after one action is the view before the next."""
    sheet, state, shared = table.characters[who].sheet, table.states[who], table.states[TABLE]
    key = table.ruleset, id(sheet), state, shared
    if not (kept := _views.get(key)):
        if len(_views) >= _MOST_VIEWS:
            _views.clear()
        # A sheet has no hash. Holding it here stops another from taking its id.
        kept = _views[key] = table.ruleset.view(sheet, state, shared), sheet
    return kept[0]


def view_changes(old: View, new: View) -> str:
    """Such as `Wounds 9 of 8 (+4); now Prone`. Empty if no meter, fact or tag differs."""
    changes = list(_meter_changes(old.meters, new.meters))
    if old.facts != new.facts:
        changes += [fact for fact in new.facts if fact not in old.facts]
    if old.tags != new.tags or old.badge != new.badge:
        had, has = _tags(old), _tags(new)
        if gained := [tag for name, tag in has.items() if had.get(name) != tag]:
            changes.append(f"now {listing(gained)}")
        if lost := [tag for name, tag in had.items() if name not in has]:
            changes.append(f"no longer {listing(lost, 'or')}")
    return "; ".join(changes)


@lru_cache(maxsize=2048)
def _meter_changes(old: tuple[Meter, ...], new: tuple[Meter, ...]) -> tuple[str, ...]:
    had = {meter.label: meter for meter in old}
    pairs = [(had.pop(meter.label, None), meter) for meter in new]
    changed = [meter_change(was, meter) for was, meter in pairs if meter != was]
    return (*changed, *(f"{label} cleared" for label in had))


def _tags(view: View) -> dict[str, str]:
    """Each tag by its name without the rating, but for those that repeat a meter."""
    tags = {tag.rstrip("+-0123456789 "): tag for tag in (*view.tags, view.badge) if tag}
    for meter in view.meters:
        tags.pop(meter.label, None)
    return tags


def summary_of(record: Record) -> str:
    """A record's outcome as sentences, with mentions. Empty if there is nothing to tell.

    Without an `outcome`, as in entries of format 1, it is the last step about each target.
    """
    steps = record.steps
    told = [step.text for step in steps if not step.numbers and step.is_news]
    told += [each.text for each in record.outcome]
    if not record.outcome:
        about = ([step.text for step in steps if who in step.text][-1:] for who in record.who)
        told += [text for last in about for text in last]
    if not (told or record.by):
        told = [step.text for step in steps[-1:]]
    texts = list(dict.fromkeys(told))
    return sentences(_shortened(texts, record) if len(texts) > _MOST_SENTENCES else texts)


def sentences(texts: Iterable[str]) -> str:
    """The texts in a row, each ending like a sentence."""
    return " ".join([text if text.endswith((".", "!", "?")) else f"{text}." for text in texts])


def _shortened(texts: list[str], record: Record) -> list[str]:
    """Every announcement and change of outlook, and as many of the numbers as there is room for."""
    numbers = {each.text for each in record.outcome if each.numbers}
    left_out = numbers.intersection(texts[_MOST_SENTENCES:])
    kept = [text for text in texts if text not in left_out]
    return [*kept, f"And {len(left_out):,} more"] if left_out else kept
