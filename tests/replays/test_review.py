"""Which decisions a review marks."""

import pytest

from dragonraid.engine.bots.search import Appraisal
from dragonraid.engine.moves import offers
from dragonraid.replays import review
from dragonraid.replays.playback import Playback
from dragonraid.replays.sharing import disclose
from dragonraid.replays.store.home import Home
from support.circle import Circle, ann_calls

pytestmark = pytest.mark.usefixtures("toy")


def reviewed(path, player=0):
    return list(review.review(Playback(path, Home()).load(), player))


def test_a_blunder_is_marked_where_it_was_made_and_good_moves_are_not():
    path = ann_calls(8, 0).save(Home(), 0)
    *steps, last = reviewed(path)
    assert [each.progress for each in steps] == sorted(each.progress for each in steps)
    [mistake] = last.mistakes
    assert (mistake.played, int(mistake.better) >= 6, mistake.cost > 0.2) == ("0", True, True)
    assert Playback(path).load().moments[mistake.moment + 1].move == (mistake.seat, "0")
    assert reviewed(path)[-1] == last


def test_noise_is_not_marked(monkeypatch):
    """Here all moves are equal, and a search is wrong about each by up to a fifth of a win."""

    def appraise(game, view, random, simulations, including):
        found = [Appraisal(move, random.uniform(0.3, 0.7), 1) for move in view.choices]
        return sorted(found, key=lambda each: -each.value)

    monkeypatch.setattr(review, "appraise", appraise)
    assert reviewed(ann_calls(*[4] * 10).save(Home(), 0))[-1].mistakes == ()


def test_a_search_gets_only_what_the_seat_knew_though_more_is_disclosed(monkeypatch):
    circle, views = Circle(2).finish(), []
    circle.save(Home(), 1)
    disclose(Home(), path := circle.save(Home(), 0), "Bob")
    playback = Playback(path, Home()).load()
    assert review.known_players(Playback(path).load()) == [1]
    assert len(playback.moments[0].seers) == 2

    def appraise(game, view, random, simulations, including):
        views.append((view, including[0]))
        return [Appraisal(move, 0.5, 1) for move in including]

    monkeypatch.setattr(review, "appraise", appraise)
    reviewed(path)
    assert any(str(move).startswith("exchange") for _, move in views)
    for view, played in views:
        assert playback.seating[view.seat] == 0
        assert offers(view.choices, played)
        assert not any(card.face and not card.public for card in view.seats[1 - view.seat].hand)
