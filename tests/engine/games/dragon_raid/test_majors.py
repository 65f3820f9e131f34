"""Sections 7 and 8. A seat is drawn as `army | hand | Ambush | Battlefield | own Post`."""

import pytest

from support.positions import check, refusal


def test_under_the_fool_picks_are_blind_and_paid_for_afterwards():
    before, fight = ["50 | 3c", "50 ||| 2d As"], "1 attack 2 3c; "
    after = ["50 | As || 3c", "50 ||| 2d"]
    check(before, fight + "1 capture field", after, post="fool", chance=["As"])
    assert "Fool" in refusal(before, fight + "1 capture 2d", post="fool")


def test_under_the_fool_a_fighter_strikes_at_random():
    after = ["50 ||| 3s", "50 ||| 2d"]
    check(["50 | 3s", "50 ||| 2d As"], "1 attack 2 3s", after, post="fool", chance=["As"])


def test_the_magician_lays_one_further_ambush():
    before = ["50 | Kc 4d | 2s", "50"]
    check(before, "1 lay Kc", ["50 | 4d | 2s Kc", "50"], post="magician")
    assert "once a round" in refusal(before, "1 lay Kc; 1 lay 4d", post="magician")


def test_the_hermit_lifts_an_ambush():
    check(["50 | 4d | 2s", "50"], "1 lift 2s", ["50 | 4d 2s", "50"], post="hermit")


def test_the_empress_heals_a_healer_for_its_face_in_soldiers():
    after = ["44 | 6h || 5h", "50"]
    check(["50 | 5h || 6h", "50"], "1 heal 5h; 1 take 6h", after, post="empress", ends_with=26)


def test_the_emperor_strengthens_the_defence_but_not_its_ability():
    moves = "1 attack 2 Qc; 2 defend 6d"
    check(["50 | Qc", "50 | 6d"], moves, ["44 ||| Qc", "56 ||| 6d"], post="emperor")


def test_multipliers_add_up():
    # The Ambush is 4 × (1 + Fighter + Tower + World) = 16, and with 2 × 2 beats 19.
    moves = "1 attack 2 2d; 2 defend 10c 9c; 1 ambush 4s"
    check(["50 | 2d | 4s", "50 | 10c 9c"], moves, ["52 ||| 4s", "48"], post="tower world")


@pytest.mark.parametrize(
    ("major", "guise", "after"),
    [
        ("hierophant", "healer", ["50 | Dr", "50 ||| 3d"]),
        ("death", "fighter", ["50 ||| Dr", "50"]),
        ("devil", "thief", ["70 ||| Dr", "30 ||| 3d"]),
    ],
)
def test_a_major_lets_any_card_be_played_as_its_class(major, guise, after):
    before, move = ["50 | Dr", "50 ||| 3d"], f"1 attack 2 Dr={guise}"
    check(before, move, after, post=major)
    assert major.title() in refusal(before, move, post="sun")


def test_the_moon_makes_a_wizard():
    moves = "1 attack 2 4d=wizard; 1 capture Ks"
    check(["50 | 4d", "50 ||| Ks"], moves, ["50 | Ks || 4d", "50"], post="moon")


def test_the_lovers_join_any_two_cards_with_one_ability():
    before = ["50 | 4s 6d", "50 | Kc || 2h"]
    moves = "1 attack 2 4s 6d use thief; 2 defend Kc"
    check(before, moves, ["56 ||| 4s 6d", "44 ||| 2h Kc"], post="lovers")
    assert "use" in refusal(before, "1 attack 2 4s 6d", post="lovers")


@pytest.mark.parametrize(
    ("post", "taken"), [("star", 26), ("sun", 6), ("star sun", 13), ("chariot", 13)]
)
def test_the_star_and_the_sun_scale_pooled_thieves(post, taken):
    after = [f"{50 + taken} ||| 7d 6d", f"{50 - taken}"]
    check(["50 | 7d 6d", "50"], "1 attack 2 7d 6d", after, post=post)


def test_the_chariot_and_strength_scale_a_wizards_budget():
    before, moves = ["50 | 6c", "50 ||| 3d 8d 9d"], "1 attack 2 6c; 1 capture 3d; 1 capture 8d"
    refusal(before, moves, post="strength")
    refusal(before, moves + "; 1 capture 9d", post="chariot strength")
    check(before, moves + "; 1 capture 9d", ["50 | 3d 8d 9d || 6c", "50"], post="chariot")


def test_the_wheel_rolls_for_each_card_and_optional_dice_for_each_force():
    before, moves = ["50 | 5d", "50 | 9d"], "1 attack 2 5d; 2 defend 9d"
    after = ["55 ||| 5d", "45 ||| 9d"]
    check(before, moves, after, post="wheel-of-fortune", dice=1, chance=[4, 3, 1, 1])
    check(before, moves, after, dice=2, chance=[4, 3, 1, 1])


def test_under_justice_everyone_involved_pays_each_raise():
    before, fight = ["50 | 9d", "6 | 2c", "50 || Kd"], "1 attack 2 9d; 2 defend 2c; "
    assert "at most 6" in refusal(before, fight + "1 raise 7", post="justice")
    moves = fight + "1 raise 4; 3 ambush Kd both"
    check(before, moves, ["33", "0", "61 ||| Kd"], post="justice", ends_with=32)


def test_the_hanged_man_heals_with_an_ambush_which_then_stays_down():
    before = ["50 | Kh | 6c | Qd", "50"]
    heal = "1 heal ambush 6c; 1 take Qd"
    check(before, heal, ["50 | Kh Qd || 6c", "50"], post="hanged-man")
    assert "nothing" in refusal(before, heal + "; 1 heal Kh", post="hanged-man")


def test_temperance_doubles_soldiers():
    moves = "1 attack 2 4d; 2 defend 9c; 1 raise 3"
    check(["50 | 4d", "50 | 9c"], moves, ["51 ||| 4d", "46 ||| 9c"], post="temperance")
    heal = "1 heal 2h +2; 1 take Qd"
    check(["50 | 2h || Qd", "50"], heal, ["48 | Qd || 2h", "50"], post="temperance")


def test_a_separate_post_binds_only_skirmishes_with_its_owner():
    before = ["50 | 5d 6d", "50", "50 |||| star"]
    after = ["67 ||| 5d 6d", "45", "38"]
    check(before, "1 attack 2 5d; 1 attack 3 6d", after, posts="separate")


def test_poker_scoring_beats_a_higher_sum_and_a_dragon_is_wild():
    before = ["50 | Dr 2c 2d", "50 | Ah As Kd Kc Qs"]
    check(before, "1 end; 2 end", ["70", "50"], scoring="poker")


def test_mates_assist_and_share_an_army():
    before = ["100 | 5d", "100 | 9c", "100 | 6d", "100"]
    moves = "1 attack 2 5d; 2 defend 9c; 3 assist 6d"
    check(before, moves, ["111 ||| 5d", "89 ||| 9c", "111 ||| 6d", "89"], teams=True)
    assert "next opponent" in refusal(before, "1 attack 4 5d", teams=True)


def test_mates_tally_together():
    before = ["100 | 5d", "100 | Ac", "100 | Qd", "100 | 2s"]
    check(before, "1 end; 2 end; 3 end; 4 end", ["120", "100", "120", "100"], teams=True)
