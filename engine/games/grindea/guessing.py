"""Dealing a seat's unseen cards anew, true to its open deck list and to what it has claimed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from ...cards import Card, Face, Seat
from .cards import Character
from .combat import summoned
from .moves import Spot
from .table import GrindeaTable


@dataclass(frozen=True, slots=True)
class _Blank:
    """An unknown card that counts towards a price. Those of one price lie together."""

    card: Card
    least: int
    """1 if it must be loot, and 0 in a hand."""
    owed: int
    """What its group still owes if it is the group's first card, and otherwise 0."""
    is_last: bool


def guess(table: GrindeaTable, seat: Seat, laying: Spot | None, random: Random) -> None:
    """`laying` is the character that this seat is still paying for, if any."""
    cards, card_set = table.cards, table.card_set
    seen = Counter(face for face in table.known(table.owned_by(seat)) if face)
    faces = list((Counter(table.lists[seat]) - seen).elements())
    random.shuffle(faces)

    def deal(card: Card, face: Face) -> None:
        faces.remove(face)
        cards.learn({card: face})

    if (pick := table.picks[seat]) is not None and cards.faces[pick] is None:
        deal(pick, next(f for f in faces if isinstance(card_set.designs[f], Character)))
    blanks = _blanks(table, seat, laying)
    # If no values fit, a claim is false, and any deal is as good as another.
    values = _fit(blanks, tuple(map(card_set.value, faces)), 0, set()) or []
    for blank, value in zip(blanks, values, strict=False):
        deal(blank.card, next(face for face in faces if card_set.value(face) == value))
    random.shuffle(faces)  # What was passed over would otherwise gather at the front.
    rest = [card for card in table.owned_by(seat) if cards.faces[card] is None]
    cards.learn(dict(zip(rest, faces, strict=True)))


def _blanks(table: GrindeaTable, seat: Seat, laying: Spot | None) -> list[_Blank]:
    party, blanks = table.parties[seat], []
    for spot in summoned(party):
        drop = party[spot].drop
        group = [*drop, *(table.hands[seat] if spot is laying else ())]
        owed = party[spot].price - sum(table.card_set.value(f) for f in table.known(group) if f)
        unknown = [card for card in group if table.cards.faces[card] is None]
        blanks += [
            _Blank(card, int(card in drop), owed if card == unknown[0] else 0, card == unknown[-1])
            for card in unknown
        ]
    return blanks


def _fit(
    blanks: Sequence[_Blank],
    pool: tuple[int, ...],
    owed: int,
    dead_ends: set[tuple[tuple[int, ...], int]],
) -> list[int] | None:
    """A value from `pool` for each blank, the earliest that lets every price be met."""
    if not blanks:
        return []
    blank, position = blanks[0], (tuple(sorted(pool)), owed)
    if position in dead_ends:
        return None
    for value in dict.fromkeys(pool):
        left = max(0, owed + blank.owed - value)
        if value >= blank.least and not (blank.is_last and left):
            at = pool.index(value)
            rest = _fit(blanks[1:], pool[:at] + pool[at + 1 :], left, dead_ends)
            if rest is not None:
                return [value, *rest]
    dead_ends.add(position)
    return None
