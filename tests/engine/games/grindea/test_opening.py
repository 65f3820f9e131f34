"""These tests hold sections 1 and 3, and the options."""

from random import Random

import pytest

from dragonraid.engine import Decide, IllegalMove, Material, Mix, SeededDealer
from dragonraid.engine.contract import Setup
from dragonraid.engine.errors import SetupError
from dragonraid.engine.games.grindea.moves import REDRAW
from dragonraid.engine.registry import find_game

GAME = find_game("grindea")


def dealt(seed):
    state = GAME.configure(Setup(2, {"deck1": "forge", "deck2": "3"})).start()
    SeededDealer(Random(seed)).run(state)
    return state


def crowned():
    state, dealer = dealt(0), SeededDealer(Random(0))
    while dealer.run(state) and state.turn is None:
        state.play(state.default())
    return state


def test_a_deck_is_chosen_by_name_or_number_unless_an_option_fixes_it():
    state = GAME.configure(Setup(2, {"deck1": "mire"})).start()
    assert state.step == Decide(1)
    with pytest.raises(IllegalMove, match="did you mean forge"):
        state.play(GAME.parse("deck forg"))
    state.play(GAME.parse("deck 2"))
    assert state.deck_names == ["mire", "bastion"]


def test_a_deck_brought_to_the_table_is_counted_after_the_ready_ones(sample_set):
    material = Material(sample_set, {"mine": sample_set.split('"""')[1]})
    rules = GAME.configure(Setup(2, {"deck1": "2"}, material=str(material)))
    assert rules.start().deck_names == ["mine", None]


def test_the_set_is_written_out_and_configures_the_same_again():
    material = GAME.configure(Setup(2)).material
    assert "[characters." in Material.parse(material).cards
    assert GAME.configure(Setup(2, material=material)).material == material


@pytest.mark.parametrize(
    "setup", [Setup(3), Setup(2, starts=(9, 9)), Setup(2, survivors=2), Setup(2, {"deck1": "4"})]
)
def test_a_table_that_cannot_be_played_is_refused(setup):
    with pytest.raises(SetupError):
        GAME.configure(setup)


def test_only_a_hand_with_no_character_is_redrawn():
    with pytest.raises(IllegalMove, match="no character"):
        next(s for s in map(dealt, range(99)) if s.default() != REDRAW).play(REDRAW)
    state = next(s for s in map(dealt, range(999)) if s.default() == REDRAW)
    shown = sorted(state.view(0).own.hand)
    state.events = []
    state.play(REDRAW)
    assert [face for [face] in state.events[0].parts[1:]] == shown
    assert SeededDealer(Random(1)).run(state) == Decide(0)
    assert (len(state.hands[0]), state.view(1).sides[0].hand) == (7, (None,) * 7)


def test_the_second_player_picks_without_seeing_the_first_hero():
    state = dealt(0)
    assert str(state.conceal(state.default())).startswith("hero #")
    state.play(state.default())
    assert (state.step, state.view(1).sides[0].pick) == (Decide(1), (None,))


def test_a_hero_has_four_times_its_hp():
    for party in crowned().parties:
        assert [hero.hp for hero in party.values()] == [4 * party[0].character.hp]


def test_every_turn_but_the_first_draws_a_card_and_mixes_it_in():
    state = crowned()
    assert [len(hand) for hand in state.hands] == [6, 6]
    state.play(GAME.parse("end"))
    SeededDealer(Random(0)).serve(state)
    assert state.step == Mix(((1, tuple(state.hands[1])),))
    assert len(state.hands[1]) == 7
