"""The kept counts number the log as a plain walk through the history would."""

import json
from random import Random

import pytest

from tests.helpers import ORK, do
from woundbook import Campaign, Conflict
from woundbook.core.record import Record


def walked(campaign, seat):
    """The titles of a seat's log, from the entries alone."""
    entries, line = campaign.export()["entries"], []
    for entry in entries[1:]:
        if entry["kind"] == "undo":
            line.pop()
        else:
            line.append(entries[entry["target"] - 1] if entry["target"] else entry)
    sight = seat.sight()
    return [
        sight.title(Record.from_json(entry["body"]))
        for entry in line
        if entry["kind"] == "action" and sight.notices(*Record.from_json(entry["body"]).parties)
    ]


def stir(campaign, rng, number):
    names = list(campaign.status().characters)
    name, roll = rng.choice(names), rng.random()
    try:
        if roll < 0.2 and name != "Vex":
            campaign.play(do("hit", name, damage=1))
        elif roll < 0.55:
            campaign.play(do("note", name, add=f"n{number}"))
        elif roll < 0.7:
            campaign.undo()
        elif roll < 0.8:
            campaign.redo()
        elif roll < 0.92 and name != "Vex":
            campaign.edit(name, hidden=rng.random() < 0.5)
        elif roll < 0.96 and name != "Vex":
            campaign.remove(name)
        else:
            campaign.add(f"Grot {number}", ORK, hidden=True)
    except Conflict:
        pass


@pytest.mark.parametrize("seed", range(3))
def test_every_slice_of_every_seats_log_is_that_of_a_plain_walk(seed, campaign):
    rng = Random(seed)
    for number in range(8):
        campaign.play(do("note", "Vex", add=f"first {number}"))
    for number in range(120):
        stir(campaign, rng, number)
        if number % 10:
            continue
        for seat in (campaign, campaign.screen()):
            whole = seat.log()
            assert [(e.id, e.title) for e in whole] == [*enumerate(walked(campaign, seat), 1)]
            after, last = rng.randrange(len(whole) + 2), rng.choice([None, 0, 3, 10**30])
            limit = rng.choice([None, 0, 2, 70, 10**30])
            for who in (None, "Vex"):
                kept = [e for e in whole[after:] if not who or e.title.startswith("note Vex")]
                assert seat.log(after, limit, last=last, who=who) == kept[-(last or 0) :][:limit]


def test_a_players_action_is_numbered_without_the_hidden_entries(campaign):
    vex = campaign.seat(campaign.seats().players["Vex"])
    campaign.play(do("hit", "Lurker", damage=1))
    assert vex.play(do("note", "Vex", add="one")).id == 1
    campaign.reveal("Lurker")
    assert vex.play(do("note", "Vex", add="two")).id == 3


def test_a_log_or_export_being_read_holds_no_lock_and_stays_as_it_began(campaign):
    for _ in range(120):
        campaign.play(do("wrath", "Vex", change=1))
    log, export = campaign.log(), campaign.export()
    entries, chunks = campaign.iter_log(), campaign.iter_export()
    first_entry, first_chunk = next(entries), next(chunks)
    with Campaign(campaign.path) as other:
        other.undo()
        other.play(do("note", "Doc", add="late"))
    assert [first_entry, *entries] == log
    assert json.loads(b"".join([first_chunk, *chunks])) == export


def test_the_work_of_an_action_does_not_grow_with_the_history(campaign):
    """Counted in steps of SQLite's virtual machine, which no load on the computer changes."""
    vex = campaign.seat(campaign.seats().players["Vex"])

    def steps():
        taken = []
        campaign._file._connection.set_progress_handler(lambda: taken.append(1), 1)
        vex.play(do("note", "Vex", add="x"))
        vex.log(last=1)
        campaign.undo()
        campaign._file._connection.set_progress_handler(None, 1)
        return len(taken)

    def grow(times):
        for _ in range(times):
            campaign.play(do("set", "Lurker", wounds=1))
            campaign.play(do("wrath", "Vex", change=1))

    grow(2)
    steps()
    young = steps()
    grow(100)
    steps()
    assert steps() <= young * 1.05
