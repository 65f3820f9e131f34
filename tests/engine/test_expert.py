"""The `expert` bot's search is tested here. Its strength is measured in docs/analysis.md."""

from itertools import islice
from random import Random

import pytest

from dragonraid.engine import EVERYONE, Decide, IllegalMove, Intuition, SeededDealer, appraise
from dragonraid.engine.bots import make_bot
from dragonraid.engine.bots.search import MAX_SIMULATIONS
from dragonraid.engine.contract import Setup
from dragonraid.engine.errors import SetupError
from dragonraid.engine.moves import least, offers
from dragonraid.engine.registry import find_game, games
from dragonraid.engine.simulation import Simulation
from support.tables import TABLES, table_id
from support.toy import GAME as TOY
from support.toy import Call

every_table = pytest.mark.parametrize("table", TABLES, ids=table_id)
every_game = pytest.mark.parametrize("game", games(), ids=lambda game: game.name)


def decisions(game, players=2, settings=None, seed=1):
    """Each state of a game that is played with rollout moves, with a random move now and then."""
    state, random = game.configure(Setup(players, settings or {})).start(), Random(seed)
    intuition, erratic = game.intuition(game), make_bot("random", game, random)
    while isinstance(step := SeededDealer(random).run(state), Decide):
        yield state.clone()
        slip = random.random() < 0.1
        state.play(
            erratic.choose(state.view(step.seat)) if slip else intuition.rollout_move(state, random)
        )


def spread(states, count):
    states = list(islice(states, 400))
    return states[:: -(-len(states) // count)]


def own_view(state):
    return state.view(state.step.seat)


def with_unseen_cards_swapped(state, random):
    seers = {EVERYONE, *state.seats_of(state.owners[state.step.seat])}
    unseen = [card for card, seer in enumerate(state.cards.seers) if seer not in seers]
    faces = random.sample([state.cards.faces[card] for card in unseen], len(unseen))
    swapped = state.clone()
    swapped.cards.learn(dict(zip(unseen, faces, strict=True)))
    return swapped


@every_table
def test_a_search_keeps_to_its_budget_and_ranks_legal_moves(table):
    for budget, state in enumerate(spread(decisions(*table), 8), 1):
        view = own_view(state)
        found = appraise(table[0], view, Random(1), budget)
        values = [each.value for each in found]
        assert values == sorted(values, reverse=True)
        assert 0 <= values[-1] <= values[0] <= 1
        assert 1 <= sum(each.simulations for each in found) <= budget
        assert all(offers(view.choices, each.move) and not each.move.resigns for each in found)


@every_game
def test_swapping_unseen_cards_changes_nothing_and_a_seed_repeats(game):
    random, swaps, searches = Random(2), 0, 0
    for state in spread(decisions(game), 14):
        swapped = with_unseen_cards_swapped(state, random)
        views = own_view(state), own_view(swapped)
        world, same = (view.imagine(Random(3)).cards.faces for view in views)
        found, again = (appraise(game, view, Random(3), 8) for view in views)
        assert (world, found) == (same, again)
        assert make_bot("expert:8", game, Random(3)).choose(views[1]) == found[0].move
        swaps += swapped.cards.faces != state.cards.faces
        searches += len(found) > 1
    assert swaps > 8
    assert searches > 3


@every_table
def test_a_simulated_seat_does_not_peek_at_the_imagined_world(table):
    intuition, random = table[0].intuition(table[0]), Random(4)
    for state in islice(decisions(*table), 200):
        swapped = with_unseen_cards_swapped(state, random)
        assert intuition.rollout_move(swapped, Random(5)) == intuition.rollout_move(
            state, Random(5)
        )


@every_table
def test_an_imagined_world_fits_the_view(table):
    intuition = table[0].intuition(table[0])
    for state in spread(decisions(*table), 20):
        world = intuition.imagine(own_view(state), Random(6))
        assert own_view(world) == own_view(state)
        assert sorted(world.cards.faces) == sorted(state.cards.faces)


@every_game
def test_a_move_that_is_asked_for_is_tried_as_often_as_the_best(game):
    for state in spread(decisions(game), 5):
        view = own_view(state)
        asked = {least(view.choices[0]), least(view.choices[-1])}
        best, *_ = found = appraise(game, view, Random(7), 6, including=asked)
        tried = {each.move: each for each in found}
        assert all(tried[move].simulations == best.simulations for move in asked)
        assert all(tried[move].value == 0 for move in asked if move.resigns)


def test_a_forced_move_takes_no_simulation(monkeypatch):
    game = find_game("dragon-wars")
    view = next(view for view in map(own_view, decisions(game)) if len(view.choices) == 1)
    monkeypatch.delattr(Intuition, "imagine")
    assert make_bot("expert", game, Random(1)).choose(view) == view.choices[0]


def test_mates_win_together():
    game = find_game("dragon-raid")
    state = next(decisions(game, 4, {"teams": "on"}))
    intuition = game.intuition(game)
    assert [intuition.judge(state, seat) for seat in range(4)] == [0.5] * 4
    state.forfeit([1, 3])
    assert [intuition.share(state, seat) for seat in range(4)] == [1, 0, 1, 0]


def test_a_game_with_no_intuition_and_no_bot_of_its_own_gets_an_expert():
    series = Simulation(TOY, ["expert", "random"], {}, seed=1)
    expert, random = series.wins(map(series.play, range(40)))
    assert expert > 3 * random


def test_a_search_refuses_what_it_cannot_appraise():
    state = TOY.configure(Setup(2)).start()
    SeededDealer(Random(1)).run(state)
    with pytest.raises(IllegalMove, match="not asked"):
        appraise(TOY, state.view(1), Random(1))
    with pytest.raises(IllegalMove, match="below 9"):
        appraise(TOY, state.view(0), Random(1), including=[Call(9)])
    for budget in (0, MAX_SIMULATIONS + 1):
        with pytest.raises(ValueError, match="1 to 10000"):
            appraise(TOY, state.view(0), Random(1), budget)


@pytest.mark.parametrize(
    "budget",
    ["", "0", "-1", "10001", "1e3", "٣", "²", "2:2", "9" * 9999],
    ids=lambda text: text[:9],
)
def test_a_wrong_budget_is_refused_with_its_limits(budget):
    with pytest.raises(SetupError, match="1 to 10000 simulations") as refusal:
        make_bot(f"expert:{budget}", TOY, Random(1))
    assert len(str(refusal.value)) < 120
