"""The PettingZoo environment offers every legal move, and shows no hidden card."""

import pickle
from functools import partial
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from dragonraid.engine import IllegalMove, Span
from dragonraid.engine.moves import Word
from dragonraid.engine.registry import games
from dragonraid.engine.zoo import GameEnv
from dragonraid.engine.zoo.spelling import ACTIONS, DONE, Spelling
from support.tables import TABLES, table_id
from support.toy import Call

pytestmark = pytest.mark.filterwarnings("error")
NAMES = [game.name for game in games()]


def spelt(choices):
    """Every move that some row of actions makes."""

    def follow(actions):
        spelling, move = Spelling(choices), None
        for action in actions:
            move = spelling.say(action)
        if move is not None:
            return [move]
        return [move for action in spelling.offered for move in follow([*actions, action])]

    return follow([])


def decisions(env, number, every):
    """Play at random, and stop now and then at the start of a move."""
    random = Random(1)
    env.reset(seed=1)
    for count in range(number * every):
        if any(env.terminations.values()):
            env.reset()
        if count % every == 0:
            yield env.agent_selection
        moves = env._moves
        while env._moves == moves:
            env.step(random.choice(list(env.meanings())))


def seen(env, agent, state):
    """What the agent would observe if `state` were the truth."""
    env._state, truth, env._seen = state, env._state, {}
    observation = env.observe(agent)["observation"]
    env._state, env._seen = truth, {}
    return observation


@pytest.mark.usefixtures("toy")
@pytest.mark.parametrize(
    "table",
    [
        *((name,) for name in [*NAMES, "toy"]),
        ("dragon-raid", 2, {"hands": 2, "deck": "tarot", "rounds": 1}),
        ("royals", 4),
    ],
    ids=str,
)
def test_pettingzoos_own_tests_pass_without_a_warning(table):
    env = GameEnv(*table)
    for number, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(number)
    api_test(env, num_cycles=60)
    seed_test(partial(GameEnv, *table), num_cycles=25)


@pytest.mark.parametrize("table", TABLES, ids=table_id)
def test_the_actions_spell_every_legal_move_and_no_other(table):
    game, players, settings = table
    env = GameEnv(game.name, players, settings)
    for agent in decisions(env, 8, every=5):
        choices = [
            Span(each.low, min(each.high, each.low + 11), each.make)
            if isinstance(each, Span)
            else each
            for each in env.view(agent).choices[:40]
        ]
        spans = [each for each in choices if isinstance(each, Span)]
        legal = [each for each in choices if each not in spans]
        legal += (span.make(n) for span in spans for n in range(span.low, span.high + 1))
        assert sorted(map(str, spelt(choices))) == sorted(map(str, legal))


@pytest.mark.parametrize(("low", "high"), [(0, 0), (0, 12), (7, 7), (9, 101), (95, 1003)])
def test_every_amount_of_a_span_is_spelt_in_one_way(low, high):
    moves = spelt([Span(low, high, Call)])
    assert sorted(move.number for move in moves) == list(range(low, high + 1))


def test_an_action_keeps_its_meaning_and_words_that_want_the_same_one_both_get_one():
    offered = Spelling([Word("attack"), Span(0, 1, Call)]).offered
    assert offered == {1: "digit 0", 2: "digit 1", 40: "attack"}
    crowd = Spelling(Word(f"w{number}") for number in range(500)).offered
    assert len(crowd) == 500
    assert max(crowd) < ACTIONS


@pytest.mark.parametrize("name", NAMES)
def test_an_observation_ignores_unseen_cards_and_tells_seen_ones_apart(name):
    env, random, changes = GameEnv(name), Random(1), 0
    for agent in decisions(env, 12, every=4):
        view, real = env.view(agent), env.observe(agent)["observation"]
        assert np.array_equal(seen(env, agent, view.imagine(random)), real)
        # What the other player would imagine has other cards in this one's hand.
        [other] = set(env.agents) - {agent}
        swapped = env.view(other).imagine(random)
        if swapped.view(view.seat).layout() != view.layout():
            changes += 1
            assert not np.array_equal(seen(env, agent, swapped), real)
    assert changes


def test_an_observation_tells_what_has_been_said_of_the_move():
    env = GameEnv()
    env.reset(seed=1)
    before = env.observe("player_0")["observation"], env.observe("player_1")["observation"]
    env.step(next(action for action, word in env.meanings().items() if word == "exchange"))
    changed = [
        not np.array_equal(env.observe(agent)["observation"], earlier)
        for agent, earlier in zip(env.agents, before, strict=True)
    ]
    assert changed == [agent == env.agent_selection for agent in env.agents]


@pytest.mark.usefixtures("toy")
def test_rewards_go_by_place():
    env, rewards = GameEnv("toy", 3, {"rounds": 20}), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        _, rewards[agent], over, _, _ = env.last()
        call = Call({"player_0": 0, "player_1": 8, "player_2": 5}[agent])
        env.step(None if over else env.action_toward(call))
    assert rewards == {"player_0": -1, "player_1": 1, "player_2": 0}


def test_a_long_game_is_truncated_and_a_wrong_action_changes_nothing():
    env = pickle.loads(pickle.dumps(GameEnv("siege", max_moves=1, render_mode="ansi")))
    picture = env.render()
    assert "Deck of seat 2: ?" in picture
    assert "resign" not in picture
    assert "resign" in GameEnv("siege", resigning=True).meanings().values()
    with pytest.raises(IllegalMove):
        env.step(0)
    assert env.render() == picture
    env.step(env.action_toward(env.view(env.agent_selection).default))
    assert env.last()[1:4] == (0, False, True)
    assert env.meanings() == {0: DONE}
