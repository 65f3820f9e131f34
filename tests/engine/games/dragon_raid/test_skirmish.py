"""Sections 3 to 6. A seat is drawn as `army | hand | Ambush | Battlefield`."""

import pytest

from support.positions import check, refusal


def test_a_winning_thief_steals_its_face():
    check(["50 | Jd", "50 | 8c"], "1 attack 2 Jd; 2 defend 8c", ["61 ||| Jd", "39 ||| 8c"])


def test_thieves_pool_their_faces_and_take_no_more_than_there_is():
    check(["50 | Jd 6d", "12"], "1 attack 2 Jd 6d", ["62 ||| Jd 6d", "0"])


def test_a_tie_goes_to_the_defence():
    check(["50 | 4s", "50 | 8d"], "1 attack 2 4s; 2 defend 8d", ["42 ||| 4s", "58 ||| 8d"])


def test_raises_add_strength_and_go_to_the_battle():
    moves = "1 attack 2 7d; 2 defend 10c; 1 raise 4; 2 raise 1; 1 raise 1"
    check(["50 | 7d", "50 | 10c"], moves, ["52 ||| 7d", "42 ||| 10c"], ends_with=26)


def test_a_defender_with_no_hand_may_raise():
    check(["50 | 3d", "50"], "1 attack 2 3d; 2 raise 3", ["50 ||| 3d", "47"], ends_with=23)


def test_a_defender_who_yielded_may_not_raise():
    before = ["50 | 3d", "50 | 2c | 2h"]
    assert "involved" in refusal(before, "1 attack 2 3d; 2 yield; 2 raise 3")


@pytest.mark.parametrize("soldiers", [0, 6])
def test_a_raise_is_from_one_to_the_whole_army(soldiers):
    assert "at most 5" in refusal(["5 | 3d", "50"], f"1 attack 2 3d; 1 raise {soldiers}")


@pytest.mark.parametrize("force", ["9d 8d", "9d 5h", "Dr 9d", "Dr 9d 8d", "Dr 5h", "5h 6h"])
def test_these_are_forces(force):
    refusal([f"50 | {force}", "50 | 2c"], f"1 attack 2 {force}; 2 end")  # Only the last is refused.


@pytest.mark.parametrize("force", ["9d 8c", "Dr Dr", "9d 8d 7d", "Dr 9d 5h", "5h 9d 8d"])
def test_these_are_no_forces(force):
    assert "rule 4.1" in refusal([f"50 | {force}", "50 | 2c"], f"1 attack 2 {force}")


def test_a_card_that_is_not_held_cannot_be_played():
    assert "no further 9d" in refusal(["50 | 9d", "50"], "1 attack 2 9d 9d")


def test_a_winning_healer_returns_to_the_hand():
    moves = "1 attack 2 5h 6d; 2 defend 10c"
    check(["50 | 5h 6d", "50 | 10c"], moves, ["56 | 5h || 6d", "44 ||| 10c"])


def test_a_returned_healer_attacks_again_only_beside_another_class():
    before = ["50 | 5h 6d", "50"]
    assert "rule 4.2" in refusal(before, "1 attack 2 5h; 1 attack 2 5h")
    check(before, "1 attack 2 5h; 1 attack 2 5h 6d", ["56 | 5h || 6d", "44"])


def test_each_fighter_strikes_the_lowest_battlefield_card_even_on_defence():
    before = ["50 | 9d || Kc 3h 6s", "50 | 2s 3s"]
    check(before, "1 attack 2 9d; 2 defend 2s 3s", ["50 ||| Kc 9d", "50 ||| 2s 3s"])


def test_a_wizard_captures_while_any_budget_is_left():
    before = ["50 | 6c", "50 ||| 5d Ah Kh"]
    moves = "1 attack 2 6c; 1 capture 5d; 1 capture Ah"
    check(before, moves, ["50 | 5d Ah || 6c", "50 ||| Kh"])
    refusal(before, moves + "; 1 capture Kh")


def test_a_wizard_must_capture_once():
    assert "at least one" in refusal(["50 | 6c", "50 ||| 5d"], "1 attack 2 6c; 1 done")


def test_a_wizard_picks_from_a_hand_blind():
    moves = "1 attack 2 6c; 2 yield; 1 capture hand"
    check(["50 | 6c", "50 | 2d Qs"], moves, ["50 | Qs || 6c", "50 | 2d"], chance=["Qs"])


def test_a_dragon_devours_and_burns_up_to_its_margin():
    before = ["50 | Dr", "50 | 9c || 6d 5h Qs"]
    fight = "1 attack 2 Dr; 2 defend 9c; "
    check(before, fight + "1 burn 2 6d; 1 burn 2 5h", ["50 ||| Dr", "50 ||| Qs"])
    assert "only 11" in refusal(before, fight + "1 burn 2 Qs")


def test_raises_do_not_add_to_a_dragons_budget():
    moves = "1 attack 2 Dr; 2 defend 9c; 1 raise 5; 1 burn 2 Qs"
    assert "only 11" in refusal(["50 | Dr", "50 | 9c || 2d Qs"], moves)


def test_an_ambush_sweeps_weaker_cards_on_both_sides_after_they_act():
    moves = "1 attack 2 4d; 2 defend 9c; 1 ambush Jd"
    check(["50 | 4d | Jd", "50 | 9c"], moves, ["65 ||| Jd", "35"])


def test_a_losing_ambush_still_sweeps():
    moves = "1 attack 2 8d 7d; 2 yield; 2 ambush 9c"
    check(["50 | 8d 7d", "50 | 2h | 9c"], moves, ["65", "35 | 2h || 9c"])


def test_an_ambush_against_both_acts_on_each_loser():
    moves = "1 attack 2 5c; 2 defend 6c; 3 ambush Qd both"
    check(["50 | 5c", "50 | 6c", "50 || Qd"], moves, ["38", "38", "74 ||| Qd"])


def test_a_bystander_names_a_side_and_a_fighter_cannot():
    before = ["50 | 5c | 2d", "50", "50 || Qd"]
    assert "attack, defence or both" in refusal(before, "1 attack 2 5c; 3 ambush Qd")
    assert "own side" in refusal(before, "1 attack 2 5c; 1 ambush 2d defence")


def test_a_heal_takes_back_twice_its_faces_and_soldiers():
    moves = "1 heal 5h +3; 1 take 9s; 1 take 7d"
    check(["50 | 5h || 9s 7d 2c", "50"], moves, ["47 | 9s 7d || 2c 5h", "50"], ends_with=23)


def test_a_healer_may_ride_a_dragon_which_can_be_healed_later():
    moves = "1 heal Dr 2h; 1 take As; 1 heal 10h; 1 take Dr"
    check(["50 | Dr 2h 10h || As", "50"], moves, ["50 | As Dr || 2h 10h", "50"])


def test_a_healer_cannot_be_taken_back():
    assert "rule 6.3" in refusal(["50 | Kh || 3h 4d", "50"], "1 heal Kh; 1 take 3h")


def test_a_heal_that_could_take_nothing_is_refused():
    assert "nothing" in refusal(["50 | 2h || Kd", "50"], "1 heal 2h")


def test_the_tally_counts_plain_faces_in_every_zone():
    check(["50 | 9s || 9s", "50 | 5h | 6d | 8c"], "1 end; 2 end", ["50", "70"], ends_with=0)


def test_equals_share_the_battle_and_cut_for_the_remainder():
    cuts = ["Qd", "Qs", "3c", "Dr"]
    check(["50 | 9s", "50 | 9h"], "1 end; 2 end", ["60", "61"], battle=21, chance=cuts)


def test_withdrawing_needs_an_empty_hand_and_three_in_the_round():
    check(["50 || 3d | Ks", "50 | 2c", "50 | 3c"], "1 withdraw", ["50", "50 | 2c", "50 | 3c"])
    assert "rule 3.7" in refusal(["50", "50 | 2c"], "1 withdraw")
    assert "rule 3.7" in refusal(["50 | 4d", "50", "50"], "1 withdraw")


def test_one_who_has_withdrawn_cannot_be_attacked():
    moves = "1 attack 2 9d; 2 defend 2c; 2 withdraw; 1 attack 2 8d"
    assert "in the round" in refusal(["50 | 9d 8d", "50 | 2c", "50 | 3c"], moves)


def test_nobody_resigns_inside_a_skirmish():
    assert "rule 2.4" in refusal(["50 | 9d", "50 | 2c"], "1 attack 2 9d; 2 resign")


def test_the_last_player_in_a_round_takes_the_battle():
    check(["50 | As", "50 | 2c"], "1 resign", ["50", "70"])


def test_with_spoils_the_others_share_a_resigners_army():
    before = ["51 | As", "50 | 2c", "10 | 3c"]
    check(before, "1 resign", ["0", "75 | 2c", "35 | 3c"], spoils=True, ends_with=21)
