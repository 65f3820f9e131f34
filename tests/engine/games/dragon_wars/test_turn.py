"""These tests hold sections 2 and 3, and the original's Spells."""

import pytest


def cards(number):
    return ", ".join(["Mossback"] * number)


@pytest.mark.parametrize(("held", "after"), [(1, 2), (7, 8), (8, 8)])
def test_a_turn_starts_with_a_draw_unless_the_hand_is_full(reach, held, after):
    assert len(reach(["100", f"100 | {cards(held)} ||| {cards(5)}"], "1 end")["hands"][1]) == after


def test_an_empty_hand_may_refill_and_give_up_the_turn(reach, refusal):
    seats = ["100 | Whew!", f"100 |||| {cards(6)}"]
    refilled, drawn = reach(seats, "1 end; 2 refill"), reach(seats, "1 end; 2 draw")
    assert (len(refilled["hands"][1]), refilled["turn"]) == (4, 1)
    assert (len(drawn["hands"][1]), drawn["turn"]) == (1, 2)
    assert "1 to 4" in refusal(seats, "1 end; 2 refill 5")


def test_an_empty_deck_is_made_anew_from_the_discards(reach):
    after = reach(["100 | Whew!", "100 |||| Whew! | Nuuu!, Mossback"], "1 end; 2 refill 4")
    assert (after["hands"][1], after["discards"][1]) == (["Whew!", "Nuuu!", "Mossback"], [])


def test_a_turn_has_two_plays(refusal):
    assert "rule 3.4" in refusal([f"100 | {cards(3)}", "100"], ";".join(["1 play Mossback"] * 3))


def test_a_turn_ends_with_discarding_to_the_limit(reach, refusal):
    seats = [f"100 | {cards(9)}, Whew!", "100 | Whew!"]
    assert "not asked" in refusal(seats, "1 end; 1 discard Whew!; 2 end")
    after = reach(seats, "1 end; 1 discard Whew!; 1 discard Mossback")
    assert (after["discards"][0], after["turn"]) == (["Whew!", "Mossback"], 2)


def test_claws_a_go_go_raises_only_its_owners_limit_to_sixteen(reach):
    seats = [f"100 | {cards(15)} || Claws-A-Go-Go | {cards(2)}", f"100 | {cards(9)}"]
    after = reach(seats, "1 end; 2 end; 2 discard Mossback; 1 end; 2 end")
    assert list(map(len, after["hands"])) == [16, 8]


def test_a_dragon_is_activated_once_a_turn_for_no_play(reach, refusal):
    seats = [f"100 | {cards(2)} | Mist Seer || Whew!", "100"]
    assert reach(seats, "1 play Mossback; 1 play Mossback; 1 use a")["hands"][0] == ["Whew!"]
    assert "already" in refusal(seats, "1 use a; 1 use a")
    assert "turned over" in refusal(["100 || -Mist Seer", "100"], "1 use a")
    assert "no effect" in refusal(["100 || Mossback", "100"], "1 use a")


def test_about_face_reverses_the_order_of_play(reach):
    seats = ["100 | About Face, About Face", "100", "100"]
    assert reach(seats, "1 play About Face; 1 end")["turn"] == 3
    assert reach(seats, "1 play About Face; 1 play About Face; 1 end")["turn"] == 2


def test_nuuu_doubles_whenever_play_returns_to_its_caster(reach):
    seats = ["100 | Nuuu!, Mossback", "100 | Mossback", "100 | Mossback"]
    after = reach(seats, "1 play Nuuu!; 1 end; 2 end; 3 end; 1 end; 2 end; 3 end")
    assert after["dp"] == [100 - 2 - 4, 100 - 1 - 2, 100 - 1 - 2]


def test_several_nuuus_count_separately(reach):
    after = reach(["100 | Mossback || Nuuu!", "100 | Mossback || Nuuu!"], "1 end; 2 end")
    assert after["dp"] == [100 - 2 - 2, 100 - 1 - 2]


def test_whew_ends_every_nuuu_and_dp_may_pass_one_hundred(reach):
    after = reach(["100 | Whew! || Nuuu!", "50 ||| Nuuu!, Miasma"], "1 play Whew!")
    assert (after["dp"], after["spells"]) == ([110, 60], [[], ["Miasma"]])


def test_any_activation_ends_nuuu_but_an_arrival_does_not(reach):
    seats = ["100 | Tide Caller | Mist Seer", "100 ||| Nuuu!"]
    assert reach(seats, "1 play Tide Caller")["spells"][1] == ["Nuuu!"]
    assert reach(seats, "1 use 1a")["discards"][1] == ["Nuuu!"]


def test_a_players_cards_and_their_effects_leave_with_them(reach):
    seats = ["100 || Mossback", "32 || -Mossback | Nuuu!", "100 | Whew!"]
    after = reach(seats, "1 attack 2 with 1a")
    assert (after["dp"], after["turn"], after["dragons"][1]) == ([100, 0, 100], 3, [])


def test_the_last_one_left_wins_and_earlier_leavers_place_lower(reach):
    seats = ["100 | Whew! | Mossback", "1", "1 | Whew!"]
    assert reach(seats, "1 attack 2 with 1a; 3 resign")["places"] == [1, 3, 2]


def test_those_put_out_together_share_a_place(reach):
    assert reach(["100 | Rot Wing", "1", "2"], "1 play Rot Wing")["places"] == [1, 2, 2]


def test_a_player_put_out_as_their_turn_starts_does_not_take_it(reach):
    assert reach(["100 ||| Nuuu!", "1 | Whew!", "100 | Whew!"], "1 end")["turn"] == 3


def test_after_the_last_turn_the_highest_dp_wins_and_equals_share(reach):
    assert reach(["70", "90", "90"], "1 end", turns=100)["places"] == [3, 1, 1]
    assert reach(["70", "90", "90"], "1 end", turns=99)["places"] == []
    assert reach(["70", "90"], "1 end", options={"turns": 2})["places"] == [2, 1]
