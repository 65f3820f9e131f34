"""This module sets up the table from a position file, in a turn whose card has been drawn."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final

from ...cards import EVERYONE, NOBODY, Card, Face, Seat
from ...contract import Puzzle
from ...errors import SetupError
from ...fields import Fields
from ...material import Material, spelling
from ...options import unknown
from .cards import BAG_SIZE, DECK_SIZE, Character, Design, Loot
from .combat import Fighter, buff_of
from .moves import DONE, SLOTS, Spot
from .set_file import read_set
from .state import GrindeaState
from .table import SEATS
from .turn import Acting

_FIGURES: Final = ("attack", "shield", "poison", "stun")
_AMOUNTS: Final = range(100)
_SEAT_KEYS: Final = ("hand", "deck", "bag", *(spot.word for spot in Spot))


class GrindeaPuzzle(Puzzle):
    """Play may go on through later turns, since the file fixes the order of both decks."""

    state: GrindeaState
    optional = (DONE,)

    def __init__(self, position: Mapping[str, Any]) -> None:
        top = Fields(position, "the file", ("turn", "cards", "seats"))
        seats = [
            Fields(section, f"seat {number}", _SEAT_KEYS)
            for number, section in enumerate(top.list_of("seats", dict), 1)
        ]
        if len(seats) != len(SEATS):
            raise SetupError("A position of Grindea needs two [[seats]].")
        card_set = read_set(str(Material(top.get("cards", str, ""))))
        self.state = table = GrindeaState(card_set, [None, None])
        table.round = top.number("turn", range(1, 100), 3)
        lists = []
        for seat, fields in enumerate(seats):
            first = len(table.cards)
            self._lay_out(seat, fields, seats[1 - seat])
            lists.append(tuple(table.faces(range(first, len(table.cards)))))
        table.lists = tuple(lists)
        table.turn = (table.round - 1) % len(SEATS)
        table.then(Acting(table.turn))
        table.advance()

    def outcome(self) -> dict[str, Any]:
        table = self.state
        zones = {"hands": table.hands, "bags": table.bags, "discards": table.discards}
        return {
            "turn": table.round,
            "hp": [[side[s].hp if s in side else 0 for s in Spot] for side in table.parties],
            **{key: [sorted(table.faces(cards)) for cards in zone] for key, zone in zones.items()},
            "places": self.places,
            "ending": str(table.ending or ""),
        }

    def _lay_out(self, seat: Seat, fields: Fields, other: Fields) -> None:
        """Create all the cards that this seat owns, including those in the other seat's bag."""
        table = self.state
        for spot in (Spot.HERO, *(spot for spot in SLOTS if spot.word in fields)):
            table.parties[seat][spot] = self._fighter(seat, spot, fields.get(spot.word, dict))
        table.hands[seat] = self._cards(fields, "hand", seat)
        table.decks[seat] = self._cards(fields, "deck", NOBODY)
        table.bags[1 - seat] = bag = self._cards(other, "bag", EVERYONE)
        designs = (table.card_set.designs[face] for face in table.faces(bag))
        if len(bag) > BAG_SIZE or not all(isinstance(design, Loot) for design in designs):
            raise SetupError(f"A bag holds only loot, and {BAG_SIZE} at most.")

    def _fighter(self, seat: Seat, spot: Spot, section: Mapping[str, Any]) -> Fighter:
        table, where = self.state, f"{spot.word!r} of seat {seat + 1}"
        keys = ("card", "hp", *_FIGURES, *(() if spot is Spot.HERO else ("drop",)))
        fields = Fields(section, where, keys)
        character = self._design(fields.get("card", str))
        if not isinstance(character, Character):
            raise SetupError(f"The card in {where} must be a character.")
        card = table.cards.add(character.name, EVERYONE)
        if spot is Spot.HERO:
            fighter = Fighter.hero(card, character)
        else:
            fighter = Fighter.summoned(card, character, buff_of(table.parties[seat]))
            fighter = replace(fighter, drop=tuple(self._cards(fields, "drop", seat)))
            if not fighter.drop:
                raise SetupError(f"The key 'drop' in {where} must list at least one card.")
        return replace(
            fighter,
            hp=fields.number("hp", range(1, fighter.max_hp + 1), fighter.hp),
            attack=fields.number("attack", _AMOUNTS[1:], fighter.attack),
            shield=fields.number("shield", _AMOUNTS, 0),
            poison=fields.number("poison", _AMOUNTS, 0),
            stun=fields.number("stun", _AMOUNTS, 0),
            fresh=table.round <= seat + 1,
        )

    def _cards(self, fields: Fields, key: str, seer: int) -> list[Card]:
        names = fields.list_of(key, str)
        if len(names) > DECK_SIZE:
            raise SetupError(f"The list {key!r} may have at most {DECK_SIZE} cards.")
        return [self.state.cards.add(self._design(name).name, seer) for name in names]

    def _design(self, name: Face) -> Design:
        card_set = self.state.card_set
        if spelling(name) not in card_set.by_spelling:
            raise SetupError(unknown("card", name, card_set.designs))
        return card_set.by_spelling[spelling(name)]
