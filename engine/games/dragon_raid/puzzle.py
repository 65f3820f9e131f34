"""This module sets up the table of a position file (section 9), at a turn of the first round."""

from collections import deque
from collections.abc import Mapping
from typing import Any, Final

from ...cards import EVERYONE, Card, Face
from ...contract import Puzzle, Setup
from ...errors import MalformedMove, SetupError
from ...fields import Fields
from ...steps import Over, Roll
from .claims import ShowingAmbushes
from .moves import DONE, PASS
from .notation import parse_face, parse_major
from .options import MAX_ARMY, MAX_PLAYERS, Options
from .picking import BlindPick
from .skirmish import DIE
from .state import RaidState
from .table import Posted
from .tally import Cutting, Showdown
from .turn import TurnStart

_SOLDIERS: Final = range(MAX_ARMY * MAX_PLAYERS + 1)
_MAX_CARDS: Final = 500  # This limit on one list is more than any table's decks hold.


class RaidPuzzle(Puzzle):
    state: RaidState
    optional = (PASS, DONE)

    def __init__(self, position: Mapping[str, Any]) -> None:
        top = Fields(position, "the file", ("turn", "battle", "post", "chance", "options", "seats"))
        seats = [
            Fields(section, f"seat {number}", ("army", "hand", "ambush", "field", "post"))
            for number, section in enumerate(top.list_of("seats", dict), 1)
        ]
        options = _options(top.get("options", dict, {}), len(seats))
        self.state = table = RaidState(options, _armies(seats, options), survivors=1)
        table.round, table.minimum = 1, options.sortie
        table.battle = top.number("battle", _SOLDIERS, 0)
        try:
            self._post(top, None)
            for seat, fields in enumerate(seats):
                table.hands[seat] = self._cards(fields, "hand", seat)
                table.ambushes[seat] = self._cards(fields, "ambush", seat)
                table.fields[seat] = self._cards(fields, "field", EVERYONE)
                self._post(fields, seat)
            self._chance = deque(
                parse_face(item) if isinstance(item, str) else item
                for item in top.get("chance", list, [])
            )
        except MalformedMove as error:
            raise SetupError(str(error)) from None
        turn = top.number("turn", range(1, len(seats) + 1), 1) - 1
        table.then(ShowingAmbushes(), *map(TurnStart, range(turn, len(seats))), Showdown())
        table.advance()

    @property
    def ended(self) -> bool:
        return self.state.round > 1 or isinstance(self.state.step, Over)

    def rolls(self) -> list[int]:
        table = self.state
        assert isinstance(table.step, Roll)
        faces: tuple[Face, ...] | range = range(1, DIE + 1)
        if isinstance(table.phase, BlindPick):
            faces = table.faces(table.phase.cards)
        elif isinstance(table.phase, Cutting):
            faces = table.options.cut_deck
        wanted = "a die face" if isinstance(faces, range) else f"one of {' '.join(faces)}"
        rolls = []
        for _ in table.step.bounds:
            if not self._chance:
                raise SetupError(f"The list 'chance' has run out where {wanted} is needed.")
            item = self._chance.popleft()
            if item not in faces:
                raise SetupError(f"The list 'chance' has {item!r} where {wanted} is needed.")
            rolls.append(list(faces).index(item))
        return rolls

    def outcome(self) -> dict[str, Any]:
        table = self.state
        zones = {"hands": table.hands, "ambushes": table.ambushes, "fields": table.fields}
        return {
            "armies": [table.army(seat) for seat in range(len(table.status))],
            "battle": table.battle,
            **{key: [list(table.faces(cards)) for cards in zone] for key, zone in zones.items()},
        }

    def _cards(self, fields: Fields, key: str, seer: int) -> list[Card]:
        words = fields.list_of(key, str)
        if len(words) > _MAX_CARDS:
            raise SetupError(f"The list {key!r} may have at most {_MAX_CARDS} cards.")
        return [self._card(parse_face(word), seer) for word in words]

    def _card(self, face: Face, seer: int) -> Card:
        """Make a card, with the back of the first pile that has one like it."""
        table = self.state
        table.backs += (
            next(n for n, pile in enumerate(table.options.piles) if face in pile.faces),
        )
        return table.cards.add(face, seer)

    def _post(self, fields: Fields, owner: int | None) -> None:
        table = self.state
        for major in map(parse_major, fields.list_of("post", str)):
            if not table.options.arcana:
                raise SetupError('Posted Majors need deck = "tarot" or "mixed" under [options].')
            if any(posted.major is major for posted in table.post):
                raise SetupError(f"The Major {major} is posted twice, and there is only one.")
            table.post += (Posted(self._card(major.value, EVERYONE), major, owner),)


def _options(section: Mapping[str, Any], seats: int) -> Options:
    settings = {key.lower(): str(value) for key, value in section.items()}
    hands = 2 if settings.get("hands") == "2" else 1
    if seats % hands:
        raise SetupError(f"The option hands=2 needs 4 seats, not {seats}.")
    return Options.read(Setup(seats // hands, settings))


def _armies(seats: list[Fields], options: Options) -> list[int]:
    armies = [fields.number("army", _SOLDIERS) for fields in seats]
    if options.teams and armies[:2] != armies[2:]:
        raise SetupError("Mates share one Army, so both seats of a pair must give the same.")
    return armies[:2] if options.teams else armies
