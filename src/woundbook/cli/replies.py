"""Showing the reply to a typed line at a terminal."""

from collections.abc import Sequence

from woundbook.campaign.replies import Pending, Response
from woundbook.campaign.sight import Sight
from woundbook.cli.drawing import draw_attacks, draw_cards, draw_entry, draw_waiting
from woundbook.cli.help import draw_page, draw_rules
from woundbook.cli.questions import Prompter
from woundbook.cli.shell import OPEN_NO_CAMPAIGN, Command, Shell, command_named
from woundbook.core.errors import InvalidInput
from woundbook.core.report import Entry
from woundbook.core.table import Who
from woundbook.lines import replies
from woundbook.lines.dispatch import dispatch
from woundbook.lines.flags import split
from woundbook.lines.in_a_fight import name_in_turn

_MOST_CARDS = 12


def run_words(shell: Shell, words: Sequence[str]) -> None:
    reply = dispatch(shell, words)
    shell.notice_changes()
    _show(shell, reply)


def _show(shell: Shell, reply: replies.Reply) -> None:
    console = shell.console
    match reply:
        case replies.UsesFiles(name, words):
            if shell.flagged and name in OPEN_NO_CAMPAIGN:
                raise InvalidInput(f"--campaign: `{name}` opens none; see `help {name}`")
            _run_here(shell, command_named(name).read(words))
        case replies.Played(outcome, names, before):
            shell.prompter.tell(outcome)
            _draw_changes(shell, before, names)
            draw_waiting(console, shell.campaign.waiting())
            if isinstance(outcome, Entry):
                console.say()
                console.say(outcome.summary, "strong")
            _draw_turn(shell, before)
        case replies.Done(message, names, offer, before):
            console.say(message)
            _draw_changes(shell, before, names)
            _draw_turn(shell, before)
            if offer and shell.attended and console.confirms(offer.question):
                run_words(shell, split(offer.line))
        case replies.Cards(cards, table, waiting, fight, in_full):
            if not cards:
                console.say("Nobody is at the table. Try `add --help` or `import FILE`.")
            draw_cards(console, cards, table, "text" if in_full else "names")
            if fight:
                console.say(fight, "strong")
            draw_waiting(console, waiting)
            _draw_due(shell)
        case replies.Entries(entries):
            entry = None
            for entry in entries:
                draw_entry(console, entry, numbered=True)
            if entry is None:
                console.say("Nothing has happened yet.")
        case replies.Document(parts, _):
            console.document(parts)
        case replies.Page():
            draw_page(console, reply)
        case replies.RuleTexts(_, rules, listed):
            draw_rules(console, rules, listed)
        case replies.SeatTokens():
            for name, token in reply.rows():
                console.line(f"{token}  {name}")
        case replies.Questions(waiting):
            if not waiting:
                console.say("Nothing is waiting.")
            _answer_all(shell)


def _run_here(shell: Shell, command: Command) -> None:
    try:
        command.run(shell)
    except OSError:  # the output has failed, perhaps after the work was done
        shell.stored |= command.writes()
        raise
    shell.stored |= command.writes()


def _draw_changes(shell: Shell, before: Sight | None, names: Sequence[str]) -> None:
    if before is None:
        return
    after = shell.campaign.sight()
    old, new = before.known, after.known

    def looks_different(who: Who) -> bool:
        if who not in old.states or old.states[who] == new.states[who]:
            return who not in old.states
        return before.cards([who]) != after.cards([who])

    changed = [
        who for who, each in new.characters.items() if each.name in names or looks_different(who)
    ]
    shared = after.table_view() if after.table_view() != before.table_view() else None
    if changed or shared:
        shell.console.say()
        cards = after.cards(changed if len(changed) <= _MOST_CARDS else ())
        draw_cards(shell.console, cards, shared)


def _draw_turn(shell: Shell, before: Sight | None) -> None:
    """After a change: what someone whose turn has just begun can do, and what is due."""
    if before is None:
        return
    sight = shell.campaign.sight()
    fight = sight.known.fight
    if fight and fight.turn and sight.turn_id != before.turn_id and name_in_turn(sight.known):
        draw_attacks(shell.console, sight.cards([fight.turn])[0], sight.actions_left())
    _draw_due(shell)


def _draw_due(shell: Shell) -> None:
    if due := shell.campaign.due():
        from woundbook.lines.fights import due_lines  # noqa: PLC0415 - few commands need it

        for line, label in due_lines(due):
            shell.console.say(f"Due: {label}. Type `{line}`.", "hurt")


def _answer_all(shell: Shell) -> None:
    console, campaign = shell.console, shell.campaign
    while waiting := campaign.waiting():
        now: Entry | Pending = waiting[0]
        prompter = Prompter(console)
        while isinstance(now, Pending) and (question := now.question):
            response = prompter.ask(now) if shell.attended else Response(rest=True)
            text, roll_missing, rest, take_back = response
            if take_back:
                now = campaign.take_back(question.id)
            else:
                now = campaign.answer(
                    question.id, text, rest=rest and "all", roll_missing=roll_missing
                )
            shell.stored = True
        prompter.tell(now)
        if isinstance(now, Pending):
            console.say(f"It has lapsed: {now.lapsed or 'the rules have changed'}.")
            campaign.cancel(now.id)
            shell.stored = True
        else:
            console.say(now.summary, "strong")
