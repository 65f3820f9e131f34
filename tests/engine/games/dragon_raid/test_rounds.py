"""These tests hold sections 1 to 3: the deal, the Sorties, leaving, and the places."""

from random import Random

import pytest

from dragonraid.engine import Deal, Decide, FalseClaim, IllegalMove, Over, SeededDealer
from dragonraid.engine.contract import Setup
from dragonraid.engine.errors import SetupError
from dragonraid.engine.registry import find_game
from dragonraid.engine.simulation import Simulation

GAME = find_game("dragon-raid")


class Round:
    def __init__(self, players, starts=(), survivors=1, **settings):
        self.events = []
        self.state = GAME.configure(Setup(players, settings, starts, survivors)).start(self.events)
        self._dealer = SeededDealer(Random(1))
        self._dealer.run(self.state)

    @property
    def view(self):
        return self.state.view(getattr(self.state.step, "seat", None))

    def play(self, *moves):
        for move in moves:
            self.state.play(GAME.parse(move))
            self._dealer.run(self.state)

    def idle_until(self, condition):
        while not (isinstance(self.state.step, Over) or condition(self.view)):
            self.play(str(self.state.default()))

    def give(self, seat, *faces):
        self.state.cards.learn(dict(zip(self.state.hands[seat], faces, strict=True)))


@pytest.mark.parametrize(
    ("players", "settings", "piles"),
    [
        (3, {}, [54]),
        (4, {}, [108]),
        (12, {}, [216]),
        (4, {"deck": "tarot"}, [134]),
        (2, {"deck": "tarot", "arcana": "off"}, [56]),
        (2, {"deck": "mixed"}, [54, 78]),
        (2, {"deck": "poster"}, [54] * 4),
    ],
)
def test_the_decks_follow_the_players_and_options(players, settings, piles):
    step = GAME.configure(Setup(players, settings)).start().step
    assert isinstance(step, Deal)
    assert list(map(len, step.piles)) == piles


def test_six_with_one_deck_exchange_two_at_most():
    table = Round(6, decks="1")
    with pytest.raises(IllegalMove, match="at most 2"):
        table.play("exchange #1 #2 #3")


def test_a_mixed_hand_is_three_of_each_back_even_after_an_exchange():
    table = Round(2, deck="mixed", arcana="off")
    table.play("exchange #1 #2 #6", "keep")
    assert sorted(card.back for card in table.view.seats[0].hand) == ["poker"] * 3 + ["tarot"] * 3


def test_a_sortie_is_the_minimum_or_the_whole_army():
    table = Round(2, starts=(100, 4))
    table.play("keep", "keep")
    with pytest.raises(IllegalMove, match="from 10 to 100"):
        table.play("sortie 9")
    table.play("sortie 30", "sortie 4")
    assert table.view.battle == 34


def test_the_lead_moves_on_each_round_and_backwards_for_teams():
    for settings, second in (({}, 1), ({"teams": "on"}, 3)):
        table = Round(4, **settings)
        table.idle_until(lambda view: view.round == 2)
        assert table.state.step == Decide(second)


def test_the_minimum_rises_with_leavers_and_with_time():
    table = Round(3, raise_every="2")
    table.play("resign")
    for number, minimum in ((2, 15), (3, 20)):
        table.idle_until(lambda view, number=number: view.round == number)
        assert table.view.minimum == minimum


def test_one_major_is_posted_and_none_may_be_kept():
    table = Round(2, deck="tarot")
    table.give(0, "judgement", "sun", "2d", "3d", "4d")
    table.play("keep", "keep")
    with pytest.raises(IllegalMove, match="cannot pass"):
        table.play("pass")
    table.play("post judgement")
    with pytest.raises(IllegalMove, match="only 1 Major"):
        table.play("post sun")
    table.idle_until(lambda view: view.question == "sortie")
    assert table.view.choices[0].low == 20


def test_the_high_priestess_shows_every_ambush():
    table = Round(2, deck="tarot")
    table.give(0, "high-priestess", "5d", "2d", "3d", "4d")
    table.play("keep", "keep", "post high-priestess")
    table.idle_until(lambda view: view.question == "turn")
    assert all(seat.ambush[0].face for seat in table.state.view(None).seats)


def test_a_major_that_was_kept_back_forfeits_before_the_tally():
    table = Round(2, deck="tarot", rounds="1")
    table.idle_until(lambda view: view.question == "turn")
    table.give(0, "sun", "Dr", "Dr", "Dr", "Dr")
    for _ in range(2):
        table.state.play(GAME.parse("end"))
    SeededDealer(Random(1)).run(table.state)
    assert FalseClaim(0, "claimed to hold no Major, and held one") in table.events
    assert table.state.step == Over((2, 1), (0, 200))


def test_a_major_that_was_kept_back_is_caught_though_forfeits_interrupt_the_tally():
    table = Round(4, deck="tarot", rounds="1")
    table.idle_until(lambda view: view.question == "turn")
    table.give(0, "sun", "Dr", "Dr", "Dr", "Dr")
    for _ in range(4):
        table.state.play(GAME.parse("end"))
    table.state.forfeit([3])
    [(everyone, cards)] = table.state.step.groups
    table.state.cards.show(cards, everyone)  # As peers do with the shares that had arrived.
    table.state.forfeit([2])
    assert FalseClaim(0, "claimed to hold no Major, and held one") in table.events
    assert table.state.step.places[1] == 1


def test_a_forfeit_before_the_draws_end_returns_the_sorties_and_deals_again():
    table = Round(3)
    table.play("keep", "keep", "keep", "sortie 40")
    table.state.forfeit([2])
    assert isinstance(table.state.step, Deal)
    view = table.state.view(None)
    assert ([seat.army for seat in view.seats], view.battle, view.round) == ([100, 100, 0], 100, 1)


def test_leavers_are_placed_last_the_latest_first_and_keep_their_score():
    table = Round(3)
    table.play("resign", "resign")
    assert table.state.step == Over((3, 2, 1), (100, 100, 100))


def test_a_game_stops_when_its_survivors_are_left():
    table = Round(4, survivors=3, starts=(10, 20, 30, 40))
    table.play("resign")
    table.idle_until(lambda view: False)
    assert (table.state.round, table.state.step.places[0]) == (1, 4)


def test_the_last_round_can_be_called():
    table = Round(2)
    table.state.call_last_round()
    table.idle_until(lambda view: False)
    assert table.state.round == 1


def test_a_preset_yields_to_what_is_set():
    settings = GAME.configure(Setup(2, {"Preset": " QUICK", "army": "50"})).settings
    assert (settings["army"], settings["rounds"]) == ("50", "12")


@pytest.mark.parametrize(
    ("players", "settings", "named"),
    [
        (1, {}, "2 to 12"),
        (13, {}, "2 to 12"),
        (3, {"teams": "on"}, "teams=on"),
        (4, {"hands": "2"}, "hands=2"),
        (2, {"hands": "2", "teams": "off"}, "hands=2.*teams=off"),
        (2, {"arcana": "on"}, "arcana=on.*deck=poker"),
        (2, {"posts": "separate"}, "posts=separate.*deck=poker"),
        (2, {"deck": "tarot", "arcana": "off", "arcana_limit": "2"}, "arcana_limit=2.*arcana=off"),
        (2, {"deck": "poster", "decks": "2"}, "decks=2.*deck=poster"),
        (7, {"decks": "1"}, "decks=1"),
        (2, {"army": "0"}, "army"),
        (2, {"army": "9" * 5000}, "army"),
        (2, {"armee": "5"}, "did you mean army"),
    ],
)
def test_options_at_fault_are_refused_by_name(players, settings, named):
    with pytest.raises(SetupError, match=named):
        GAME.configure(Setup(players, settings))


@pytest.mark.parametrize(
    "settings",
    [{}, {"deck": "tarot"}, {"deck": "poster", "scoring": "poker"}, {"hands": "2", "dice": "1"}],
    ids=str,
)
def test_basic_beats_random(settings):
    simulation = Simulation(GAME, ["basic", "random"], {"preset": "quick"} | settings, seed=1)
    assert simulation.wins(map(simulation.play, range(20)))[0] >= 17
