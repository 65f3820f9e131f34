"""Siege is played over the protocol here, with hidden draws, treaties, fouls and departures."""

import pytest

from dragonraid.engine.events import GameEvent
from dragonraid.engine.registry import find_game
from dragonraid.p2p import Ending
from dragonraid.p2p.protocol.entries import Moved, Shared
from support.circle import Circle, act_of

GAME = find_game("siege")


@pytest.fixture
def circle():
    return Circle(2, {}, game="siege")


def move(circle, *texts):
    """Returns the last move's player and act."""
    for text in texts:
        *_, player = circle.until(Moved)
        circle.log(record := player.move(GAME.parse(text)))
    return player, act_of(record)


def assert_black_lost(circle, ending):
    verdict = circle.finish().verdict()
    assert (verdict.valid, verdict.ending, verdict.result.places) == (True, ending, (2, 1))


def test_a_tucked_card_stays_shut_and_a_placed_one_is_opened(circle):
    black, tuck = move(circle, "draw", "tuck")
    red, place = move(circle, "pass", "draw", "place 10")
    assert (len(tuck.opened), len(place.opened)) == (0, 1)
    assert black.view().decks[0][-1] is not None
    assert not any(red.view().decks[0])
    assert len(black.view().field.at(1, 10)) == 2


def test_a_treaty_and_its_text_reach_the_other_player_and_the_replay(circle):
    move(circle, "treaty", "offer draw: {} 龍", "accept")
    told = [news.words("AB") for news in circle.news if isinstance(news, GameEvent)]
    assert 'Not binding: "{} 龍"' in told
    verdict = circle.finish().verdict()
    assert (verdict.valid, verdict.ending, verdict.result.places) == (True, Ending.PLAYED, (1, 1))


def test_a_player_may_resign_with_a_card_in_hand(circle):
    move(circle, "draw", "resign")
    assert_black_lost(circle, Ending.PLAYED)


def test_a_player_who_leaves_during_a_draw_forfeits(circle):
    black, _ = move(circle, "draw")
    circle.until(Shared)
    circle.log(black.leave())
    assert_black_lost(circle, Ending.LEFT)


@pytest.mark.parametrize(
    ("before", "text", "reason"),
    [
        ("draw", "place 1", "placed face up"),
        ("treaty", "offer draw: " + "x" * 101, "at most 100 characters"),
        ("treaty", "offer draw: \x1b[2J", "control character"),
    ],
)
def test_a_shut_card_placed_or_a_bad_line_of_text_is_a_foul(circle, before, text, reason):
    move(circle, before)
    _, chain, black = circle.until(Moved)
    circle.log(black.link(chain, Moved(text, (), None)))
    assert reason in circle.table.incidents[0].reason
    assert_black_lost(circle, Ending.FOUL)
