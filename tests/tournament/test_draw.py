"""What the minutes accept of a draw, and what the record then says of it."""

from dataclasses import replace

import pytest

from dragonraid.tournament import EventError, outline
from dragonraid.tournament import minutes as m
from dragonraid.tournament.draw import commit
from support.circle import identity
from support.events import SECRETS, Paper, check_in, part

A, B, C = (bytes([n]) * 32 for n in range(3))


def entered(values, count=12, **shape):
    """An open list, whose first entrants have committed to these values."""
    paper = Paper(0, "single", seeding="draw", start=False, **shape)
    for number in range(count):
        paper.do(m.Entered(f"P{number}"))
    for number, value in enumerate(values):
        paper.do(check_in(paper.event, number, identity(number), value))
    return paper


def closed(values, count=12):
    paper = entered(values, count)
    paper.do(m.Closed())
    return paper


def started(paper, values):
    parts = [value and part(paper.event, identity(n), value) for n, value in enumerate(values)]
    parts += [None] * (len(paper.state.entrants) - len(parts))
    return m.Started(SECRETS.draw, tuple(parts), ())


def seeds(values, revealed=None):
    paper = closed(values)
    paper.do(started(paper, revealed or values))
    return tuple(paper.state.field.seeds)


def test_every_entrants_part_changes_the_draw_and_none_can_be_swapped():
    assert len({seeds([A, B]), seeds([A, B]), seeds([C, B]), seeds([A, C])}) == 3
    with pytest.raises(EventError, match="differs from its commitment"):
        seeds([A, B], [A, C])


def test_a_commitment_counts_only_with_its_entrants_signature_for_this_event():
    paper, other = entered([]), entered([], no_show=1)
    own = check_in(paper.event, 0, identity(0), A)
    for forged in (
        replace(own, commitment=commit(B)),
        replace(check_in(paper.event, 0, SECRETS.identity, B), key=identity(0).key),
        check_in(other.event, 0, identity(0), A),
    ):
        with pytest.raises(EventError, match="not signed by its entrant"):
            paper.do(forged)
    paper.do(own)


def test_a_value_that_was_revealed_for_one_list_does_not_count_for_another():
    revealed, longer = started(closed([A, B], count=3), [A, B]), closed([A, B], count=4)
    with pytest.raises(EventError, match="P0 did not give that part"):
        longer.do(replace(revealed, parts=(*revealed.parts, None)))


@pytest.mark.parametrize(
    "deed",
    [
        m.UnsignedCheckIn(0, identity(0).key, commit(A)),
        m.UnsignedStart(SECRETS.draw, (None, None), ()),
        m.Voided(1, 0),
    ],
    ids=lambda deed: deed.tag,
)
def test_a_new_event_takes_no_minute_of_version_1(deed):
    with pytest.raises(EventError, match="version 2 has no minute"):
        entered([], count=2).do(deed)


def test_the_record_names_everyone_whose_part_is_left_out():
    paper = closed([A, B], count=3)
    paper.do(started(paper, [A, None]))
    assert outline(paper.event).acts == (
        "The seeds were drawn by the organiser and 1 entrant.",
        "The draw has no part from P1, P2. By leaving parts out, an organiser can choose among "
        "seedings.",
    )
