"""What holds for every count of entrants."""

from collections import Counter
from itertools import combinations, pairwise

import pytest

from dragonraid.tournament import minutes as m
from dragonraid.tournament.formats.matching import pair
from dragonraid.tournament.tables import EventTable
from support.events import UnsignedEvent

COUNTS = range(2, 66)


def losses(cup):
    real = [table for table in cup.tables if table.section != "Play-off"]
    return Counter(e for table in real for e in table.entrants if table.place(e) > 1)


def assert_every_stage_is_sound(cup):
    for stage in cup.state.contest.stages:
        seated = [entrant for table in stage for entrant in table.entrants]
        assert len(seated) == len(set(seated))
        assert all(table.entrants and table.places is not None for table in stage)
    assert all(len(table.entrants) > table.keep for table in cup.tables)


def test_single_elimination_takes_one_game_less_than_its_entrants():
    for count in COUNTS:
        cup = UnsignedEvent(count, "single", seed=count).finish()
        assert_every_stage_is_sound(cup)
        assert (len(cup.tables), len(cup.state.contest.stages)) == (
            count - 1,
            (count - 1).bit_length(),
        )
        assert list(cup.places().values())[:2] == [1, 2]
        first, *later = cup.state.contest.stages
        byes = sorted(table.entrants[0] for table in first if table.bye)
        assert byes == list(range(len(byes)))
        assert not any(table.bye for stage in later for table in stage)


def test_double_elimination_takes_2n_minus_2_games_or_one_more():
    resets = 0
    for count in COUNTS:
        cup = UnsignedEvent(count, "double", seed=count).finish()
        assert_every_stage_is_sound(cup)
        champion, *rest = cup.places()
        lost = losses(cup)
        assert {lost[entrant] for entrant in rest} == {2}
        assert len(cup.tables) == 2 * count - 2 + lost[champion] <= 2 * count - 1
        resets += lost[champion]
    assert resets


@pytest.mark.parametrize("format", ["single", "double", "groups"])
@pytest.mark.parametrize(("size", "advance"), [(2, 1), (3, 2), (4, 2), (6, 1), (6, 5)])
def test_knockout_tables_are_balanced_and_end_in_one_champion(format, size, advance):
    for count in COUNTS if advance < 5 else range(2, 20):
        if count > 20 and (count + size) % 5:
            continue
        cup = UnsignedEvent(count, format, table_size=size, advance=advance, seed=count).finish(
            ties=True
        )
        assert_every_stage_is_sound(cup)
        assert sorted(cup.places().values())[:2] == [1, 2]
        for stage in cup.state.contest.stages:
            for name in ("Bracket", "Winners", "Losers"):
                sizes = [len(table.entrants) for table in stage if table.section == name] or [1]
                assert max(sizes) <= min(size, min(sizes) + 1)


def test_in_a_round_robin_everyone_meets_everyone_once():
    for count in [*range(2, 20), 64, 65]:
        cup = UnsignedEvent(count, "round-robin", seed=count).finish(ties=True)
        assert_every_stage_is_sound(cup)
        assert sorted(tuple(sorted(b.entrants)) for b in cup.tables) == list(
            combinations(range(count), 2)
        )
        assert sum(row.points for row in cup.state.standings()) == len(cup.tables)
        assert list(cup.places().values()) == list(range(1, count + 1))


def test_swiss_has_no_rematch_and_no_second_bye():
    for count in COUNTS:
        cup = UnsignedEvent(count, "swiss", seed=count).finish(ties=True)
        assert_every_stage_is_sound(cup)
        met = [frozenset(table.entrants) for stage in cup.state.contest.stages for table in stage]
        assert len(met) == len(set(met)) == (count - 1).bit_length() * -(-count // 2)
        rows = cup.state.standings()
        assert all((a.points, a.army) >= (b.points, b.army) for a, b in pairwise(rows))


def test_swiss_sets_the_top_half_against_the_bottom_and_then_winners_against_winners():
    cup = UnsignedEvent(9, "swiss")
    assert [tuple(table) for table in cup.stage] == [(0, 4), (1, 5), (2, 6), (3, 7), (8,)]
    cup.play_stage(*[(150, 50)] * 4)
    winners = {0, 1, 2, 3, 8}
    assert sum(len(winners & set(table)) == 1 for table in cup.stage) == 1


def test_swiss_falls_back_to_the_fewest_rematches():
    cup = UnsignedEvent(4, "swiss", stages=6).finish()
    assert set(Counter(frozenset(table.entrants) for table in cup.tables).values()) == {2}


def test_the_matching_looks_past_a_greedy_choice():
    earlier = [EventTable("", (2, 3)), EventTable("", (0, 2))]
    assert pair([0, 1, 2, 3], {0: 4, 1: 4, 2: 0, 3: 0}, earlier) == [(0, 3), (1, 2)]


@pytest.mark.parametrize("count", [8, 12, 16, 23])
def test_groups_feed_a_bracket_in_which_group_mates_start_apart(count):
    cup = UnsignedEvent(count, "groups").finish()
    groups = {e: b.section for b in cup.tables if b.section != "Bracket" for e in b.entrants}
    first = next(s for s in cup.state.contest.stages if s[0].section == "Bracket")
    assert set(Counter(groups[e] for table in first for e in table.entrants).values()) == {2}
    assert all(len({groups[e] for e in table.entrants}) == len(table.entrants) for table in first)
    assert {army for table in first for army in table.starts.values()} == {100}


@pytest.mark.parametrize("format", ["single", "double", "swiss", "round-robin", "groups"])
def test_any_event_ends_whoever_is_absent_or_leaves(format):
    for count in COUNTS if format != "round-robin" else range(2, 16):
        cup = UnsignedEvent(count, format, seed=count)
        random, left_at = cup.random, {}

        def meddle(cup=cup, random=random, left_at=left_at, count=count):
            if (entrant := random.randrange(count * 8)) < count and entrant not in left_at:
                cup.do(m.Left(entrant, entrant % 2 == 0, ""))
                left_at[entrant] = len(cup.state.contest.stages)
            for table in cup.state.unfinished[: random.random() < 0.2]:
                absent = random.sample(table.present, random.randint(1, 2))
                cup.do(m.Absent(table.number, tuple(absent)))

        cup.finish(ties=True, meddle=meddle)
        assert_every_stage_is_sound(cup)
        for table in cup.tables:
            assert not table.game or all(
                left_at.get(e, table.stage) >= table.stage for e in table.present
            )
        places, banned = cup.places(), [e for e in left_at if e % 2 == 0]
        assert len(places) == count
        assert {places[entrant] for entrant in banned} <= {count - len(banned) + 1}


@pytest.mark.parametrize("format", ["single", "double", "swiss", "round-robin", "groups"])
def test_an_event_ends_when_everyone_withdraws(format):
    cup = UnsignedEvent(7, format)
    for entrant in range(7):
        cup.do(m.Left(entrant, False, ""))
    assert not any(table.game for table in cup.finish().tables)
    assert len(cup.state.contest.stages) == 1
