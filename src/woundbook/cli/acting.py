"""Playing an action or a change from the command line, with prompts at a terminal."""

from collections.abc import Sequence

from woundbook.campaign.replies import Pending, Question
from woundbook.campaign.sight import Sight
from woundbook.cli.console import Console
from woundbook.cli.drawing import draw_advice, draw_cards, draw_steps, draw_waiting
from woundbook.cli.shell import JSON, SEED, Command, Place, Shell
from woundbook.core.errors import Conflict, InvalidInput
from woundbook.core.report import Entry
from woundbook.core.words import listing
from woundbook.lines.actions import Asking, read_action
from woundbook.lines.changes import Change
from woundbook.lines.flags import take_flags

_MOST_CARDS = 12


class Playing(Asking):
    seed: int | None = SEED
    as_json: bool = JSON


def act(shell: Shell, words: Sequence[str]) -> None:
    console, before = shell.console, shell.campaign.sight()
    values, left = take_flags(words, Playing)
    playing = Playing.parse(values)
    action = read_action(before.named, left, Playing, Place)
    campaign = shell.seeded(playing.seed)
    attended = console.interactive and not playing.as_json
    doomed = campaign.would_kill(action) if attended and not playing.yes else []
    if doomed and not console.confirms(f"That kills {listing(doomed)}. Go on?"):
        raise Conflict("Nothing has changed.")
    teller = _Teller(console)
    entry = campaign.play(action, teller.ask if attended and not playing.roll else None)
    if playing.as_json:
        console.json(entry.model_dump(mode="json"))
    else:
        teller.tell(entry)
        _draw_changes(console, before, campaign.sight(), action.names("who"))
        draw_waiting(console, campaign.waiting())


def change(shell: Shell, kind: type[Change], words: Sequence[str]) -> None:
    before = shell.campaign.sight()
    message, names = kind.run(shell.campaign, words)
    shell.console.say(message)
    _draw_changes(shell.console, before, shell.campaign.sight(), names)


def _draw_changes(console: Console, before: Sight, after: Sight, names: Sequence[str]) -> None:
    old, new = before.known, after.known
    changed = [
        who
        for who, character in new.characters.items()
        if character.name in names or old.states.get(who) != new.states[who]
    ]
    shared = after.table_view() if after.table_view() != before.table_view() else None
    if changed or shared:
        console.say()
        draw_cards(console, after.cards(changed if len(changed) <= _MOST_CARDS else ()), shared)


class Answer(Command):
    """Answer the questions that wait at the web table, and clear actions that have lapsed."""

    def run(self, shell: Shell) -> None:
        console, campaign = shell.console, shell.campaign
        if not campaign.waiting():
            console.say("Nothing is waiting.")
        while waiting := campaign.waiting():
            now: Entry | Pending = waiting[0]
            teller = _Teller(console)
            while isinstance(now, Pending) and now.question:
                typed = teller.ask(now) if console.interactive else None
                now = campaign.answer(now.question.id, typed, rest=typed is None)
            teller.tell(now)
            if isinstance(now, Pending):
                console.say(f"It has lapsed: {now.lapsed or 'the rules have changed'}.")
                campaign.cancel(now.id)


class _Teller:
    """Tells an action as it unfolds, saying nothing twice."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._told: int | None = None

    def tell(self, so_far: Entry | Pending) -> None:
        if self._told is None:
            self._console.say(so_far.title, "strong")
        draw_steps(self._console, so_far.steps[self._told :])
        self._told = len(so_far.steps)

    def ask(self, pending: Pending) -> str | None:
        console, question = self._console, pending.question
        assert question
        self.tell(pending)
        dice = f": {question.dice}" if question.dice else ""
        console.say(f"{question.text}{dice}", "hurt", indent="  ?   ")
        if question.advice:
            draw_advice(console, question.advice)
        while True:
            typed = _completed(question, console.ask(f"      {_hint(question)} > "))
            if typed == "*":
                return None
            try:
                if typed:
                    question.check(typed)
            except InvalidInput as error:
                console.say(error.message, indent="      ")
            else:
                return typed


def _hint(question: Question) -> str:
    if not question.dice:
        return f"Enter for {question.default}, * for all the rest"
    total = f" or `3 {question.unit.lower()}s`" if question.unit else ""
    return f"Faces{total}, Enter to roll, * to roll the rest"


def _completed(question: Question, typed: str) -> str:
    """`y` for `yes`."""
    fits = [option for option in question.options if option.startswith(typed.lower())]
    return fits[0] if len(fits) == 1 and typed.isalpha() else typed
