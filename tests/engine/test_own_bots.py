"""A user's bot can go wrong in several ways, and its author is told which."""

import sys
from random import Random

import pytest

from dragonraid.engine import SeededDealer, Span
from dragonraid.engine.contract import Setup
from dragonraid.engine.errors import BotError, SetupError
from dragonraid.engine.moves import Word
from dragonraid.engine.own_bots import names_a_class, read_level, seat_bot
from dragonraid.engine.registry import find_game

GAME = find_game("dragon-raid")


def view_with_a_span():
    state, dealer = GAME.configure(Setup(2)).start(), SeededDealer(Random(1))
    while not spans(view := state.view(dealer.run(state).seat)):
        state.play(view.default)
    return view


def spans(view):
    return [choice for choice in view.choices if isinstance(choice, Span)]


def ask(choose):
    maker = type("Bot", (), {"__init__": lambda *_: None, "choose": staticmethod(choose)})
    return seat_bot("my:Bot", GAME, Random(), {"my:Bot": maker}).choose(view_with_a_span())


@pytest.mark.parametrize(
    ("choose", "words"),
    [
        (lambda view: None, "returned None, which is not a Move"),
        (lambda view: str(view.default), "which is not a Move"),
        (lambda view: spans(view)[0], "make\\(amount\\)"),
        (lambda view: Word("dance"), "'dance', which it may not play"),
        (lambda view: spans(view)[0].make(spans(view)[0].high + 1), "may not play"),
        (lambda view: spans(view)[0].make(spans(view)[0].low + 0.5), "may not play"),
        (lambda view: {}["plan"], "failed \\(KeyError: 'plan'\\)"),
        (lambda view: sys.exit(), "failed \\(SystemExit\\)"),
    ],
)
def test_a_wrong_answer_names_the_bot_and_the_cause(choose, words):
    with pytest.raises(BotError, match=f"^The bot my:Bot .*{words}"):
        ask(choose)


def test_a_class_that_takes_no_random_is_told_how_it_is_made():
    with pytest.raises(BotError, match=r"could not be made as Bot\(random\)"):
        seat_bot("my:Bot", GAME, Random(), {"my:Bot": type("Bot", (), {})})


def test_whatever_follows_expert_is_no_class():
    assert not any(map(names_a_class, ["expert:50", " Expert:N", "basic"]))


def test_a_built_in_level_is_respelt_and_a_class_keeps_its_capitals():
    assert read_level(" Basic ", GAME, {}) == "basic"
    assert read_level(" my:Bot ", GAME, {"my:Bot": object}) == "my:Bot"
    with pytest.raises(SetupError, match="not built in"):
        read_level("random:Random", GAME, {"my:Bot": object})
