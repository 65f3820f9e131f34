"""A table that a player agrees to never makes them sign a move that the others cannot read."""

import json
import sys
import unicodedata
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from dragonraid.engine import Decide, Material, SeededDealer, check_new_table
from dragonraid.engine.bots import make_bot
from dragonraid.engine.contract import Setup
from dragonraid.engine.errors import MalformedMove, SetupError
from dragonraid.engine.games.siege.moves import MAX_NOTE, TREATY
from dragonraid.engine.material import spelling
from dragonraid.engine.moves import least
from dragonraid.engine.registry import find_game, games
from dragonraid.p2p.protocol.charter import game_of, make_terms, rules_of
from dragonraid.p2p.protocol.entries import Clocks
from dragonraid.p2p.protocol.errors import Unsupported

MAX_MOVE = 1000  # Characters, which is all that an entry of the log holds.
UNREADABLE = "\uff9e!"
NOTATION = ["on", "At", "With", "Hero", "Done", "End", "Deck", "A", "Play", "Choose", "1", "2a"]
PUNCTUATION = " '-!?._,#:\"\u00a0\u2003"


@cache
def odd_letters():
    """The letters that case folding or normalisation lengthen, split up or turn into marks."""
    letters = filter(str.isalpha, map(chr, range(min(sys.maxunicode, 0x1FFFF))))
    kinds = {}
    for letter in letters:
        forms = spelling(letter), unicodedata.normalize("NFKC", letter), letter.title()
        kind = unicodedata.category(letter), letter.isdigit(), *map(len, forms), len(letter.lower())
        kinds.setdefault(kind, []).append(letter)
    return list(kinds.values())


def hostile_text(random, most=4):
    def piece():
        return random.choice(
            random.choice([NOTATION, PUNCTUATION, *random.sample(odd_letters(), 4)])
        )

    return "".join(piece() for _ in range(random.randint(1, most)))


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


def wars_material(card, deck="own"):
    cards = f"""
        [[dragons]]
        name = {quoted(card)}
        colour = "red"
        dmg = 1
        abs = 0
        dl = 9
        arrival = [{{ do = "draw", amount = 4 }}, {{ do = "dl", amount = -1, to = "enemy" }}]
    """
    return Material(cards, {deck: f"40 {card}"})


def grindea_material(card, deck):
    """The card is in turn a character, loot and a skill, under three names that hold it."""
    kinds = {
        "characters": "{ level = 1, hp = 1, attack = 1, buff = { greed = 1 } }",
        "loot": '{ value = 1, effects = [{ damage = 1, to = "foe" }] }',
        "skills": '{ effects = [{ damage = 1, to = "foe" }] }',
    }
    names = {
        "characters": [card, f"B {card}", f"{card} C"],
        "loot": [f"{letter} {card}" for letter in "DEF"] + [f"{card} G"],
        "skills": [f"{card} {letter}" for letter in "HI"] + [f"J {card}"],
    }
    cards = "\n".join(f"{kind}.{quoted(n)} = {kinds[kind]}" for kind in kinds for n in names[kind])
    return Material(cards, {deck: "\n".join(f"4 {n}" for kind in kinds for n in names[kind])})


def royals_material(_, deck):
    cards = find_game("royals").catalogue(Material()).decks["court"]
    return Material(decks={deck: "\n".join(cards)})


MATERIALS = {"dragon-wars": wars_material, "grindea": grindea_material, "royals": royals_material}


def assert_read_back(game, state, move):
    concealed = state.conceal(move)
    assert game.parse(str(concealed)) == concealed
    assert len(str(concealed).encode().decode()) <= MAX_MOVE


def accepted_rules(game, material):
    with suppress(SetupError):
        rules = game.configure(Setup(2, material=str(material)))
        check_new_table(game, rules.material)
        return rules


@pytest.mark.parametrize("name", MATERIALS)
def test_every_legal_move_is_read_back_whatever_the_cards_and_decks_are_called(name):
    game, random, tables = find_game(name), Random(1), 0
    while tables < 40:
        card, deck = (hostile_text(random), "own") if tables % 2 else ("Imp", hostile_text(random))
        if not (rules := accepted_rules(game, MATERIALS[name](card, deck))):
            continue
        tables += 1
        state, dealer, bot = rules.start(), SeededDealer(random), make_bot("random", game, random)
        for _ in range(25):
            if not isinstance(dealer.run(state), Decide):
                break
            for choice in state.choices():
                assert_read_back(game, state, least(choice))
            state.play(bot.choose(state.view(state.step.seat)))


def test_any_treaty_that_can_be_typed_is_read_back():
    game, random, offered = find_game("siege"), Random(1), 0
    state = game.configure(Setup(2)).start()
    SeededDealer(random).run(state)
    state.play(TREATY)
    typed = [hostile_text(random, 60) for _ in range(500)]
    typed += (chr(code) * MAX_NOTE for code in (*range(0x3100), 0xD800, 0xFEFF, sys.maxunicode))
    for text in typed:
        try:
            move = game.parse(f"offer surrender: {text}")
        except MalformedMove:
            continue
        state.check(move)
        assert_read_back(game, state, move)
        offered += 1
    assert offered > len(typed) / 2


def test_an_unreadable_name_is_refused_for_a_new_table_but_not_in_a_stored_game():
    game = find_game("dragon-wars")
    cards = wars_material("Imp").cards + wars_material(UNREADABLE).cards
    terms = make_terms(game, 2, {}, Clocks(), str(Material(cards, {"own": "40 Imp"})))
    assert rules_of(terms, [None, None]).material == terms.material
    with pytest.raises(SetupError, match=f"'play {UNREADABLE}' could not be read.*rename"):
        check_new_table(game, terms.material)


@pytest.mark.parametrize("game", games(), ids=lambda game: game.name)
def test_every_rules_version_is_played_but_only_the_newest_at_a_new_table(game):
    terms = make_terms(game, 2, {}, Clocks())
    check_new_table(game_of(terms), terms.material)
    for version in range(1, game.version):
        earlier = game_of(replace(terms, rules=version))
        assert make_terms(earlier, 2, {}, Clocks()).rules == version
        with pytest.raises(SetupError, match=f"a new table needs version {game.version}"):
            check_new_table(earlier, terms.material)
    for version in (0, game.version + 1):
        with pytest.raises(Unsupported, match=f"version {version} of the rules"):
            game_of(replace(terms, rules=version))
