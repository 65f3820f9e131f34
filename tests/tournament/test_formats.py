"""What holds for every count of entrants."""

from collections import Counter
from itertools import combinations, pairwise

import pytest

from dragonraid.tournament import minutes as m
from dragonraid.tournament.formats.matching import pair
from dragonraid.tournament.tables import EventTable
from support.events import Sketch

COUNTS = range(2, 66)


def losses(paper):
    real = [bout for bout in paper.tables if bout.section != "Play-off"]
    return Counter(e for bout in real for e in bout.entrants if bout.place(e) > 1)


def assert_every_stage_is_sound(paper):
    for stage in paper.state.field.stages:
        seated = [entrant for bout in stage for entrant in bout.entrants]
        assert len(seated) == len(set(seated))
        assert all(bout.entrants and bout.places is not None for bout in stage)
    assert all(len(bout.entrants) > bout.keep for bout in paper.tables)


def test_single_elimination_takes_one_game_less_than_its_entrants():
    for count in COUNTS:
        paper = Sketch(count, "single", seed=count).finish()
        assert_every_stage_is_sound(paper)
        assert (len(paper.tables), len(paper.state.field.stages)) == (
            count - 1,
            (count - 1).bit_length(),
        )
        assert list(paper.places().values())[:2] == [1, 2]
        first, *later = paper.state.field.stages
        byes = sorted(bout.entrants[0] for bout in first if bout.bye)
        assert byes == list(range(len(byes)))
        assert not any(bout.bye for stage in later for bout in stage)


def test_double_elimination_takes_2n_minus_2_games_or_one_more():
    resets = 0
    for count in COUNTS:
        paper = Sketch(count, "double", seed=count).finish()
        assert_every_stage_is_sound(paper)
        champion, *rest = paper.places()
        lost = losses(paper)
        assert {lost[entrant] for entrant in rest} == {2}
        assert len(paper.tables) == 2 * count - 2 + lost[champion] <= 2 * count - 1
        resets += lost[champion]
    assert resets


@pytest.mark.parametrize("format", ["single", "double", "groups"])
@pytest.mark.parametrize(("size", "advance"), [(2, 1), (3, 2), (4, 2), (6, 1), (6, 5)])
def test_knockout_tables_are_balanced_and_end_in_one_champion(format, size, advance):
    for count in COUNTS if advance < 5 else range(2, 20):
        if count > 20 and (count + size) % 5:
            continue
        paper = Sketch(count, format, table_size=size, advance=advance, seed=count).finish(
            ties=True
        )
        assert_every_stage_is_sound(paper)
        assert sorted(paper.places().values())[:2] == [1, 2]
        for stage in paper.state.field.stages:
            for name in ("Bracket", "Winners", "Losers"):
                sizes = [len(bout.entrants) for bout in stage if bout.section == name] or [1]
                assert max(sizes) <= min(size, min(sizes) + 1)


def test_in_a_round_robin_everyone_meets_everyone_once():
    for count in [*range(2, 20), 64, 65]:
        paper = Sketch(count, "round-robin", seed=count).finish(ties=True)
        assert_every_stage_is_sound(paper)
        assert sorted(tuple(sorted(b.entrants)) for b in paper.tables) == list(
            combinations(range(count), 2)
        )
        assert sum(row.points for row in paper.state.standings()) == len(paper.tables)
        assert list(paper.places().values()) == list(range(1, count + 1))


def test_swiss_has_no_rematch_and_no_second_bye():
    for count in COUNTS:
        paper = Sketch(count, "swiss", seed=count).finish(ties=True)
        assert_every_stage_is_sound(paper)
        met = [frozenset(bout.entrants) for stage in paper.state.field.stages for bout in stage]
        assert len(met) == len(set(met)) == (count - 1).bit_length() * -(-count // 2)
        rows = paper.state.standings()
        assert all((a.points, a.army) >= (b.points, b.army) for a, b in pairwise(rows))


def test_swiss_sets_the_top_half_against_the_bottom_and_then_winners_against_winners():
    paper = Sketch(9, "swiss")
    assert [tuple(table) for table in paper.stage] == [(0, 4), (1, 5), (2, 6), (3, 7), (8,)]
    paper.play_stage(*[(150, 50)] * 4)
    winners = {0, 1, 2, 3, 8}
    assert sum(len(winners & set(table)) == 1 for table in paper.stage) == 1


def test_swiss_falls_back_to_the_fewest_rematches():
    paper = Sketch(4, "swiss", stages=6).finish()
    assert set(Counter(frozenset(bout.entrants) for bout in paper.tables).values()) == {2}


def test_the_matching_looks_past_a_greedy_choice():
    earlier = [EventTable("", (2, 3)), EventTable("", (0, 2))]
    assert pair([0, 1, 2, 3], {0: 4, 1: 4, 2: 0, 3: 0}, earlier) == [(0, 3), (1, 2)]


@pytest.mark.parametrize("count", [8, 12, 16, 23])
def test_groups_feed_a_bracket_in_which_group_mates_start_apart(count):
    paper = Sketch(count, "groups").finish()
    groups = {e: b.section for b in paper.tables if b.section != "Bracket" for e in b.entrants}
    first = next(s for s in paper.state.field.stages if s[0].section == "Bracket")
    assert set(Counter(groups[e] for bout in first for e in bout.entrants).values()) == {2}
    assert all(len({groups[e] for e in bout.entrants}) == len(bout.entrants) for bout in first)
    assert {army for bout in first for army in bout.starts.values()} == {100}


@pytest.mark.parametrize("format", ["single", "double", "swiss", "round-robin", "groups"])
def test_any_evening_ends_whoever_is_absent_or_leaves(format):
    for count in COUNTS if format != "round-robin" else range(2, 16):
        paper = Sketch(count, format, seed=count)
        random, left_at = paper.random, {}

        def meddle(paper=paper, random=random, left_at=left_at, count=count):
            if (entrant := random.randrange(count * 8)) < count and entrant not in left_at:
                paper.do(m.Left(entrant, entrant % 2 == 0, ""))
                left_at[entrant] = len(paper.state.field.stages)
            for bout in paper.state.unfinished[: random.random() < 0.2]:
                absent = random.sample(bout.present, random.randint(1, 2))
                paper.do(m.Absent(bout.number, tuple(absent)))

        paper.finish(ties=True, meddle=meddle)
        assert_every_stage_is_sound(paper)
        for bout in paper.tables:
            assert not bout.game or all(
                left_at.get(e, bout.stage) >= bout.stage for e in bout.present
            )
        places, banned = paper.places(), [e for e in left_at if e % 2 == 0]
        assert len(places) == count
        assert {places[entrant] for entrant in banned} <= {count - len(banned) + 1}


@pytest.mark.parametrize("format", ["single", "double", "swiss", "round-robin", "groups"])
def test_an_event_ends_when_everyone_withdraws(format):
    paper = Sketch(7, format)
    for entrant in range(7):
        paper.do(m.Left(entrant, False, ""))
    assert not any(bout.game for bout in paper.finish().tables)
    assert len(paper.state.field.stages) == 1
