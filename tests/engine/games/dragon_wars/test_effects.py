"""Each effect of section 9 does what its generated text says."""

import pytest

from dragonraid.engine import Material
from dragonraid.engine.registry import find_game

DRAGONS = """
[[dragons]]
name = "Red"
colour = "red"
dmg = 20
abs = 10
dl = 30
[[dragons]]
name = "Blue"
colour = "blue"
dmg = 20
abs = 10
dl = 30
[[spells]]
name = "Drip"
upkeep = [{ do = "dp", amount = -1, to = "opponents" }]
[[spells]]
name = "Doom"
always = [{ do = "doom", amount = 3 }]
"""
SEATS = ["100 | Test, Red | Red@10, Blue || Drip, Doom", "100 | Red | Red | Drip, Doom"]


def spell(effects):
    return f'{DRAGONS}[[spells]]\nname = "Test"\n{effects}'


@pytest.mark.parametrize(
    ("effects", "aim", "text", "key", "expected"),
    [
        (
            'cast = [{ do = "dl", amount = 25, to = "allies" }]',
            "",
            "Spell. Each Dragon of yours heals 25 DL.",
            "dragons",
            [["Red 20/10/30", "Blue 20/10/30"], ["Red 20/10/30"]],
        ),
        (
            'cast = [{ do = "dl", amount = -10, to = "dragons", colour = "red" }]',
            "",
            "Spell. Every red Dragon loses 10 DL.",
            "dragons",
            [["Blue 20/10/30"], ["Red 20/10/20"]],
        ),
        (
            'cast = [{ do = "dmg", amount = -50, to = "enemy", lasts = "good" },'
            '{ do = "abs", amount = 5, to = "enemy", lasts = "turn" }]',
            "on 2a",
            "Battle Spell. One enemy Dragon gets -50 DMG for good; "
            "that Dragon gets +5 ABS for one full turn.",
            "dragons",
            [["Red 20/10/10", "Blue 20/10/30"], ["Red 0/15/30"]],
        ),
        (
            'cast = [{ do = "dp", amount = -7, to = "opponent" }, '
            '{ do = "dp", amount = 2, to = "you" }]',
            "on 2",
            "Spell. An opponent loses 7 DP; you gain 2 DP.",
            "dp",
            [102, 93],
        ),
        (
            'cast = [{ do = "draw", amount = 2 }]',
            "",
            "Spell. You draw 2 cards.",
            "hands",
            [["Red", "Drip", "Doom"], ["Red"]],
        ),
        (
            'cast = [{ do = "turn-over", to = "enemies" }]',
            "",
            "Spell. Turn each enemy Dragon over.",
            "turned",
            ["2a"],
        ),
        (
            'cast = [{ do = "dispel", to = "opponents" }]',
            "",
            "Spell. Each opponent discards all continuous Spells but dooms.",
            "spells",
            [[], ["Doom"]],
        ),
    ],
)
def test_a_spell_does_what_it_says(reach, effects, aim, text, key, expected):
    assert find_game("dragon-wars").catalogue(Material(spell(effects))).cards["Test"] == text
    assert reach(SEATS, f"1 play Test {aim}", cards=spell(effects))[key] == expected


def test_a_continuous_boost_reaches_dragons_that_come_later(reach):
    cards = spell('always = [{ do = "dmg", amount = 5, to = "allies", colour = "red" }]')
    after = reach(SEATS, "1 play Test; 1 play Red", cards=cards)
    assert after["dragons"] == [["Red 25/10/10", "Blue 20/10/30", "Red 25/10/30"], ["Red 20/10/30"]]


def test_upkeep_happens_as_its_owners_turns_start_and_no_others(reach):
    seats = ["100 | Red || Drip", "100 | Red"]
    assert reach(seats, "1 end", cards=DRAGONS)["dp"] == [100, 100]
    assert reach(seats, "1 end; 2 end; 1 end; 2 end", cards=DRAGONS)["dp"] == [100, 98]


def test_an_upkeep_boost_for_one_turn_is_renewed_and_does_not_pile_up(reach):
    cards = spell('upkeep = [{ do = "dmg", amount = 5, to = "allies", lasts = "turn" }]')
    after = reach(["100 | Red | Red | Test", "100 | Red"], "1 end; 2 end; " * 2, cards=cards)
    assert (after["dragons"][0], after["spells"][0]) == (["Red 25/10/30"], ["Test"])


def test_an_effect_on_attack_happens_before_the_block(reach):
    cards = DRAGONS.replace(
        "dl = 30", 'dl = 30\nattack = [{ do = "turn-over", to = "enemies" }]', 1
    )
    assert reach(["100 || Red", "100 || Blue"], "1 attack with a", cards=cards)["dp"] == [100, 80]


def test_a_dragon_arrives_with_nothing_to_aim_at_but_a_spell_cannot_be_cast(reach, refusal):
    seats = ["100 | Frost Wyrm, Fireball | Mossback", "100"]
    assert len(reach(seats, "1 play Frost Wyrm")["dragons"][0]) == 2
    assert "nothing to be aimed at" in refusal(seats, "1 play Fireball on 1a")


def test_an_aim_may_be_left_out_only_if_there_is_no_other(refusal):
    seats = ["100 | Fireball", "100 || Mossback, Mossback"]
    assert "one of 2a, 2b" in refusal(seats, "1 play Fireball")
