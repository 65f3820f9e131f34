"""These tests hold sections 4 to 8."""

import pytest

from dragonraid.engine import Decide


class TestSummoning:
    def test_loot_is_laid_until_it_reaches_the_level(self, position):
        table = position({"hand": ["Ogre", "Coin", "Dart", "Dart", "Bolt"]})
        table.play("summon Ogre; lay Coin; lay Dart")
        assert "1 short" in table.refusal("done")
        assert "Only loot" in table.refusal("lay Bolt")
        assert "Lay loot" in table.refusal("resign")
        table.play("lay Dart; done")
        assert (table["hp"][0], table["hands"][0]) == ([20, 5, 0, 0], ["Bolt"])

    def test_more_than_enough_may_be_laid(self, position):
        table = position({"hand": ["Imp", "Big Gem", "Coin"]})
        assert table.play("summon imp; lay biggem; lay coin; done")["hands"][0] == []

    def test_it_needs_the_loot_in_hand(self, position):
        table = position({"hand": ["Ogre", "Coin", "Coin"], "bag": ["Big Gem"]})
        assert "value 3, and your hand has 2" in table.refusal("summon Ogre")

    def test_it_needs_a_free_slot(self, position):
        table = position({"hand": ["Imp", "Coin"], "a": "Imp", "b": "Imp", "c": "Imp"})
        assert "slots are taken" in table.refusal("summon Imp")

    def test_a_newcomer_may_use_its_ability_but_not_attack(self, position):
        table = position({"hand": ["Imp", "Coin"]}).play("summon Imp; lay Coin; done")
        assert "just arrived" in table.refusal("attack hero with a")
        table.play("ability a on hero; end; end; attack hero with a")
        assert table["hp"][1][0] == 18


class TestLimitsOfATurn:
    @pytest.mark.parametrize(
        ("move", "again", "rule"),
        [
            ("attack hero with hero", "attack hero with a", "5.5"),
            ("ability a on hero", "ability a on hero", "5.2"),
            ("use Dart on hero", "use Dart on hero", "5.3"),
            ("play Bolt on hero", "play Wall", "5.4"),
        ],
    )
    def test_each_action_comes_once(self, position, move, again, rule):
        table = position({"a": "Imp", "bag": ["Dart", "Dart"], "hand": ["Bolt", "Wall"]})
        assert rule in table.play(move).refusal(again)
        table.play(f"end; end; {again}")

    @pytest.mark.parametrize("turn", [1, 2])
    def test_no_hero_attacks_in_its_first_turn(self, position, turn):
        assert "just arrived" in position(turn=turn).refusal("attack hero with hero")

    def test_a_hero_has_no_ability(self, position):
        assert "rule 4" in position().refusal("ability hero on hero")

    def test_loot_is_used_from_the_bag_and_returns_to_its_owner(self, position):
        table = position({"hand": ["Big Gem"], "bag": ["Dart", "Coin"]})
        assert "in your bag" in table.refusal("use Big Gem")
        assert "no effect" in table.refusal("use Coin")
        assert table.play("use Dart on hero")["discards"] == [[], ["Dart"]]


class TestTargets:
    @pytest.mark.parametrize("move", ["attack hero with hero", "play Bolt on hero"])
    def test_a_summoned_character_guards_its_hero(self, position, move):
        assert "guarded" in position({"hand": ["Bolt"]}, {"b": "Imp"}).refusal(move)

    def test_a_card_that_says_so_reaches_a_guarded_hero(self, position):
        table = position({"hand": ["Snipe"]}, {"b": "Imp"}).play("play Snipe")
        assert table["hp"] == [
            [18, 0, 0, 0],
            [20 - 2 - 2, 0, 2, 0],
        ]  # With focus, against foes only.

    def test_a_target_is_named_exactly_when_the_card_needs_one(self, position):
        table = position({"hand": ["Bolt", "Storm"]}, {"b": "Imp"})
        assert "on b" in table.refusal("play Bolt")
        assert "no target" in table.refusal("play Storm on b")
        assert "no foe in slot a" in table.refusal("play Bolt on a")

    def test_damage_stays(self, position):
        table = position({}, {"a": "Ogre"}).play("attack a with hero; end; end")
        assert table["hp"][1] == [20, 3, 0, 0]


class TestEffects:
    def test_healing_stops_at_full_hp(self, position):
        table = position({"hero": {"hp": 19}, "a": "Page"}).play("ability a on hero")
        assert table["hp"][0][0] == 20

    def test_shields_take_damage_first_and_do_not_add_up(self, position):
        table = position({"hero": {"shield": 1}, "hand": ["Wall"]}, {"hero": "Ogre"})
        table.play("play Wall; end; attack hero with hero; end; end; attack hero with hero")
        assert table["hp"][0][0] == 20 - 1 - 3

    def test_attack_changes_for_good_and_stays_above_0(self, position):
        table = position({"hand": ["Hone", "Hex"]}).play("play Hone on hero; end; end")
        table.play("play Hex on hero; attack hero with hero; end; attack hero with hero")
        assert [side[0] for side in table["hp"]] == [19, 16]

    def test_poison_bites_through_shields_and_wanes(self, position):
        table = position({"a": "Asp"}, {"hero": {"shield": 5}}).play("attack hero with a; end")
        assert [table.play("end; end")["hp"][1][0] for _ in range(3)] == [18, 17, 17]

    def test_a_stun_costs_one_turn(self, position):
        table = position({"hand": ["Daze"]}, {"a": "Imp"}).play("play Daze on a; end")
        assert "stunned" in table.refusal("attack hero with a")
        assert "stunned" in table.refusal("ability a on hero")
        assert table.play("end; end; attack hero with a")["hp"][0][0] == 19

    def test_an_effect_draws_only_what_is_there(self, position):
        table = position({"bag": ["Big Gem"], "deck": ["Imp"]}).play("use Big Gem")
        assert (table["hands"][0], table.state.step) == (["Imp"], Decide(0))

    def test_the_oldest_loot_spoils(self, position):
        table = position({"hand": ["Rot"]}, {"bag": ["Dart", "Big Gem", "Coin"]}).play("play Rot")
        assert table["bags"][1] == ["Coin"]
        assert table["discards"][0] == ["Big Gem", "Dart", "Rot"]


class TestBuffs:
    def test_might(self, position):
        table = position({"hero": "Chief", "a": "Imp"}).play("attack hero with a; end; end")
        assert table.play("attack hero with hero")["hp"][1][0] == 20 - 3 - 4

    def test_vigour(self, position):
        assert position({"hero": "Nurse", "a": "Imp"})["hp"][0] == [20, 5, 0, 0]

    def test_armour_softens_only_attacks_and_lets_1_through(self, position):
        table = position({"hero": "Imp", "hand": ["Bolt"]}, {"hero": "Knight"})
        assert table.play("attack hero with hero; play Bolt on hero")["hp"][1][0] == 20 - 1 - 2

    def test_focus_adds_only_to_skills(self, position):
        table = position({"hand": ["Bolt"], "bag": ["Dart"]})
        assert table.play("play Bolt on hero; use Dart on hero")["hp"][1][0] == 20 - 4 - 1

    def test_thrift_still_needs_one_loot(self, position):
        table = position({"hero": "Ogre", "hand": ["Ogre", "Imp", "Coin"]})
        assert "value 1" in table.play("summon Ogre; lay Coin; done").refusal("summon Imp")

    def test_greed(self, position):
        table = position({"hero": "Imp", "bag": ["Dart"] * 3})
        table.play("use Dart on hero; use Dart on hero")
        assert "no more loot" in table.refusal("use Dart on hero")

    def test_regrowth(self, position):
        assert position({}, {"hero": {"card": "Druid", "hp": 5}}).play("end")["hp"][1][0] == 7


class TestDefeat:
    def test_a_drop_goes_to_the_enemy_bag(self, position):
        table = position({}, {"a": {"card": "Imp", "drop": ["Coin", "Dart"]}})
        table.play("attack a with hero")
        assert (table["bags"], table["discards"]) == ([["Coin", "Dart"], []], [[], ["Imp"]])

    def test_a_full_bag_is_cut_to_six_by_its_holder_even_out_of_turn(self, position):
        poisoned = {"card": "Imp", "poison": 2, "drop": ["Dart", "Dart"]}
        table = position({"a": poisoned}, {"bag": ["Coin"] * 6}).play("end")
        assert (table.state.step, table["turn"]) == (Decide(1), 3)
        assert "rule 7" in table.play("discard Coin").refusal("end")
        table.play("discard Dart")
        assert (table["discards"][0], table["turn"]) == (["Coin", "Dart", "Imp"], 4)


class TestTheEnd:
    def test_a_fallen_hero_loses(self, position):
        table = position({}, {"hero": {"hp": 2}}).play("attack hero with hero")
        assert (table["places"], table["ending"]) == ([1, 2], "knockout")

    def test_both_falling_at_once_is_a_draw(self, position):
        table = position({"hero": {"hp": 2}, "hand": ["Snipe"]}, {"hero": {"hp": 4}})
        assert table.play("play Snipe")["places"] == [1, 1]

    def test_one_who_cannot_draw_loses(self, position):
        table = position({"hero": {"hp": 1}}, {"deck": []}).play("end")
        assert (table["places"], table["ending"]) == ([1, 2], "empty deck")

    @pytest.mark.parametrize(("hp", "places"), [(19, [2, 1]), (20, [1, 1])])
    def test_when_time_is_called_the_turn_is_finished_and_hp_decides(self, position, hp, places):
        table = position({"hero": {"hp": hp}})
        table.state.call_last_round()
        assert (table.play("end")["places"], table["turn"]) == (places, 3)
