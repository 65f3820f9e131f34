"""These tests hold sections 4 and 5. The original's two Dragons are 30/40/15 and 32/38/15."""

EXAMPLE = """
dragons = [
    { name = "Striker", colour = "red", dmg = 30, abs = 0, dl = 50 },
    { name = "Guard", colour = "blue", dmg = 10, abs = 15, dl = 60 },
]
"""
ATTACK = "1 attack 2 with 1a"


def test_thirty_against_fifteen_takes_a_dl_of_sixty_to_forty_five(reach):
    after = reach(["100 || Striker", "100 || Guard"], ATTACK, cards=EXAMPLE)
    assert after["dragons"] == [["Striker 30/0/40"], ["Guard 10/15/45"]]
    assert after["dp"] == [100, 100]


def test_the_originals_two_dragons_cannot_hurt_each_other(reach):
    after = reach(["100 || Old Rampart", "100 || Mossback"], ATTACK)
    assert after["dragons"] == [["Old Rampart 30/40/15"], ["Mossback 32/38/15"]]


def test_both_dragons_strike_at_once_and_are_discarded_at_no_dl(reach):
    after = reach(["100 || Striker@10", "100 || Guard@15"], ATTACK, cards=EXAMPLE)
    assert (after["dragons"], after["discards"]) == ([[], []], [["Striker"], ["Guard"]])


def test_with_only_turned_over_dragons_the_full_dmg_comes_off_dp(reach):
    assert reach(["100 || Mossback", "100 || -Old Rampart"], ATTACK)["dp"] == [100, 68]


def test_the_attacker_cannot_block_until_its_owners_next_turn(reach):
    seats = ["100 | Whew! | Mossback", "100 | Whew! | Old Rampart"]
    assert reach(seats, ATTACK)["turned"] == ["1a"]
    after = reach(seats, f"{ATTACK}; 2 attack 1 with 2a")
    assert (after["dp"], after["turned"]) == ([70, 100], ["2a"])


def test_nobody_attacks_on_their_first_turn(refusal):
    assert "rule 4.1" in refusal(["100 || Mossback", "100"], ATTACK, turns=1)


def test_a_block_is_compulsory_and_the_defender_picks_a_face_up_dragon(reach, refusal):
    seats = ["100 || Striker", "100 || Guard, Guard, -Guard"]
    assert "must block" in refusal(seats, f"{ATTACK}; 2 pass", cards=EXAMPLE)
    assert "turned over" in refusal(seats, f"{ATTACK}; 2 block c", cards=EXAMPLE)
    after = reach(seats, f"{ATTACK}; 2 block b", cards=EXAMPLE)
    assert after["dragons"][1] == ["Guard 10/15/60", "Guard 10/15/45", "Guard 10/15/60"]


def test_the_attacker_casts_first_and_the_defender_answers(reach):
    seats = ["100 | Battle Fury | Mossback", "100 | Dull Claws"]
    after = reach(seats, f"{ATTACK}; 1 play Battle Fury on 1a; 2 play Dull Claws on 1a")
    assert after["dp"] == [100, 100 - (32 + 30 - 25)]


def test_the_attackers_spell_needs_one_of_the_turns_two_plays(refusal):
    seats = ["100 | About Face, About Face, Battle Fury | Mossback", "100 | Whew!"]
    moves = f"1 play About Face; 1 play About Face; {ATTACK}; 1 play Battle Fury on 1a"
    assert "not asked" in refusal(seats, moves)


def test_a_defender_casts_only_a_battle_spell_and_only_on_a_fighter(refusal):
    seats = ["100 || Mossback, Mossback", "100 | Whew!, Dull Claws"]
    last = {"turns": 2}  # Or the card would be played on the defender's own turn.
    assert "only a Battle Spell" in refusal(seats, f"{ATTACK}; 2 play Whew!", options=last)
    assert "one of 1a" in refusal(seats, f"{ATTACK}; 2 play Dull Claws on 1b", options=last)


def test_no_dragon_is_played_during_a_battle(refusal):
    seats = ["100 | Mossback | Mossback", "100"]
    assert "during a battle" in refusal(seats, f"{ATTACK}; 1 play Mossback")


def test_a_battle_is_broken_off_if_a_spell_slays_a_fighter(reach):
    seats = ["100 | Fireball | Mossback", "100 || Old Rampart"]
    after = reach(seats, f"{ATTACK}; 1 play Fireball on 2a")
    assert (after["dp"], after["dragons"][1], after["turned"]) == ([100, 100], [], ["1a"])


def test_effects_meet_in_the_order_played_and_never_go_below_zero(reach):
    seats = ["100 | Soft Spot, Iron Scales | Cinder Whelp@1", "100"]
    lower, higher = "1 play Soft Spot on 1a", "1 play Iron Scales on 1a"
    assert reach(seats, f"{lower}; {higher}")["dragons"][0][0].endswith("/35/1")
    assert reach(seats, f"{higher}; {lower}")["dragons"][0][0].endswith("/10/1")


def test_a_full_turn_lasts_until_the_casters_next_turn_starts(reach):
    seats, cast = ["100 | Battle Fury, Whew! | Mossback", "100 | Whew!"], "1 play Battle Fury"
    during, after = reach(seats, f"{cast}; 1 end"), reach(seats, f"{cast}; 1 end; 2 end")
    assert (during["dragons"][0], during["spells"][0]) == (["Mossback 62/38/15"], ["Battle Fury"])
    assert (after["dragons"][0], after["spells"][0]) == (["Mossback 32/38/15"], [])


def test_a_one_battle_spell_cast_early_waits_for_its_dragons_next_battle(reach):
    seats = ["100 | Dull Claws, Whew!", "100 | Whew! | Mossback"]
    after = reach(seats, "1 play Dull Claws; 1 end; 2 end; 1 end; 2 attack 1 with 2a")
    assert (after["dp"][0], after["dragons"][1]) == (93, ["Mossback 32/38/15"])
    assert after["spells"] == [[], []]


def test_a_spell_is_discarded_with_the_dragon_that_it_lay_on(reach):
    seats = ["100 | Dull Claws, Fireball", "100 || Mossback"]
    after = reach(seats, "1 play Dull Claws; 1 play Fireball")
    assert sorted(after["discards"][0]) == ["Dull Claws", "Fireball"]
