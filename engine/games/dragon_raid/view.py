"""A view shows what one seat sees of a game of Dragon Raid."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Final, NamedTuple

from ...cards import EVERYONE, Card, Face, Seat
from ...contract import View
from ...layout import Colour, Layout, Picture, Zone
from ...standard_deck import SYMBOLS
from .abilities import Ability, Capturing, abilities
from .cards import CLASS, DRAGON, Class
from .majors import MAJORS, Major, soldier_worth
from .moves import Stance
from .opening import minimum_sortie
from .options import Options
from .picking import Spending
from .sides import Fate, Role, Side, Skirmish, strongest
from .skirmish import stance_of
from .table import Decision, Question, RaidTable, SeatStatus, TallyRow

COLOURS: Final = {
    Class.THIEF: Colour.AMBER,
    Class.HEALER: Colour.RED,
    Class.WIZARD: Colour.BLUE,
    Class.FIGHTER: Colour.GREEN,
    Class.DRAGON: Colour.VIOLET,
}
_UNITS: Final = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


@dataclass(frozen=True, slots=True)
class CardView:
    face: Face | None
    """This is None if the viewer sees only the card's back."""
    back: str
    public: bool


_card_view = cache(CardView)  # Few card views differ, and every view needs dozens of them.


class SeatView(NamedTuple):
    army: int
    camp: int
    """Mates have the same camp."""
    status: SeatStatus
    hand: tuple[CardView, ...]
    ambush: tuple[CardView, ...]
    field: tuple[CardView, ...]


class UnitView(NamedTuple):
    face: Face
    kind: Class
    owner: Seat
    ambush: bool
    multiplier: int
    die: int
    fate: Fate
    """The card goes here if the Skirmish ends as it stands."""


class SkirmishSideView(NamedTuple):
    stance: Stance
    seats: tuple[Seat, ...]
    units: tuple[UnitView, ...]
    raised: int
    dice: tuple[int, ...]
    strength: int
    leads: bool


class SkirmishView(NamedTuple):
    attacker: Seat
    defender: Seat
    sides: tuple[SkirmishSideView, ...]
    """They are in the order that wins a tie: defence, attack, then any that strike both."""
    majors: frozenset[Major]
    abilities: tuple[Ability, ...]
    """The leading side does these things if it wins."""
    decided: bool

    def side_of(self, seat: Seat | None) -> SkirmishSideView | None:
        return next((side for side in self.sides if seat in side.seats), None)

    def shortfall(self, seat: Seat) -> int | None:
        """Return the least raise that puts this seat's side in the lead, or None if none can."""
        own = self.side_of(seat)
        if own is None or own.leads or Major.JUSTICE in self.majors:
            return None
        rank = self.sides.index(own)
        gap = max(
            side.strength - own.strength + (other < rank)
            for other, side in enumerate(self.sides)
            if side is not own
        )
        return -(-gap // soldier_worth(self.majors))


@dataclass(frozen=True, slots=True)
class RaidView(View):
    options: Options
    seats: tuple[SeatView, ...]
    battle: int
    minimum: int
    turn: Seat | None
    question: Question | None
    post: tuple[tuple[Major, Seat | None], ...]
    """This holds each posted Major with its owner."""
    majors: frozenset[Major]
    """These Majors bind the viewer outside a Skirmish."""
    skirmish: SkirmishView | None
    """This is the Skirmish that is being fought, or else the round's latest."""
    budget: int | None
    """This much is left to the Wizard, Dragon or heal that is picking cards."""
    target: Seat | None
    """A Wizard is capturing this seat's cards."""
    tally: tuple[TallyRow, ...]
    """This is the tally of the latest round to have ended."""

    def layout(self) -> Layout:
        zones = [Zone("Command Post", tuple(picture(major) for major, _ in self.post))]
        zones = zones if self.post else []
        for side in self.skirmish.sides if self.skirmish and not self.skirmish.decided else ():
            stance = "ambush" if side.stance is Stance.BOTH else side.stance
            name = f"{stance.title()}: {side.strength}{', leading' * side.leads}"
            zones.append(Zone(name, tuple(picture(unit.face) for unit in side.units)))
        for seat, each in enumerate(self.seats):
            held = {"Hand": each.hand, "Ambush": each.ambush, "Battlefield": each.field}
            for name, cards in held.items():
                zones.append(Zone(name, tuple(picture(card.face) for card in cards), seat))
        headline = f"Round {self.round} · Battle {self.battle} · Sortie {self.minimum}+"
        return Layout(headline, tuple(seat.army for seat in self.seats), tuple(zones))


@cache
def picture(face: Face | None) -> Picture:
    if face is None:
        return Picture()
    if face in MAJORS:
        tens, units = divmod(list(MAJORS).index(face), 10)
        return Picture("X" * tens + _UNITS[units] or "0", "", MAJORS[face].label, Colour.TEAL)
    title, symbol = (face, "★") if face == DRAGON else (face[:-1], SYMBOLS[face[-1]])
    return Picture(title, symbol, CLASS[face].title(), COLOURS[CLASS[face]])


def describe(table: RaidTable, **common: Any) -> RaidView:
    """Build the view from a copy of the table that knows only what the viewer may."""
    viewer: tuple[Seat, ...] = () if common["seat"] is None else (common["seat"],)
    return RaidView(
        **common,
        options=table.options,
        seats=tuple([_seat(table, seat) for seat in range(len(table.status))]),
        battle=table.battle,
        minimum=minimum_sortie(table, *viewer),
        turn=table.turn,
        question=table.phase.question if isinstance(table.phase, Decision) else None,
        post=tuple((posted.major, posted.owner) for posted in table.post),
        majors=table.majors(*viewer),
        skirmish=_latest_skirmish(table),
        budget=table.phase.budget if isinstance(table.phase, Spending) else None,
        target=table.phase.target if isinstance(table.phase, Capturing) else None,
        tally=table.tally,
    )


def _seat(table: RaidTable, seat: Seat) -> SeatView:
    faces, seers = table.cards.faces, table.cards.seers
    piles, backs = table.options.piles, table.backs

    def seen(cards: list[Card]) -> tuple[CardView, ...]:
        return tuple(
            [_card_view(faces[c], piles[backs[c]].back, seers[c] == EVERYONE) for c in cards]
        )

    field = seen(table.fields[seat])
    if table.face_down(seat):
        field = tuple([_card_view(None, card.back, False) for card in field])
    hand, ambush = seen(table.hands[seat]), seen(table.ambushes[seat])
    return SeatView(table.army(seat), table.camps[seat], table.status[seat], hand, ambush, field)


def _latest_skirmish(table: RaidTable) -> SkirmishView | None:
    if table.skirmish:
        return _skirmish(table.skirmish, len(table.status))
    return _past_skirmish(table.last_skirmish, len(table.status)) if table.last_skirmish else None


def _skirmish(skirmish: Skirmish, seats: int) -> SkirmishView:
    totals = skirmish.totals()
    leader = strongest(totals) if skirmish.winner is None else skirmish.winner
    units: dict[Side, list[UnitView]] = {side: [] for side in totals}
    for unit, fate in skirmish.fates(leader):
        ambush, multiplier = unit.role is Role.AMBUSH, skirmish.multiplier(unit)
        units[unit.side].append(
            UnitView(unit.face, unit.kind, unit.owner, ambush, multiplier, unit.die, fate)
        )
    sides = [
        SkirmishSideView(
            stance_of(side),
            tuple([seat for seat, other in skirmish.sides.items() if other == side]),
            tuple(units[side]),
            skirmish.raised(side),
            skirmish.dice.get(side, ()),
            total,
            side == leader,
        )
        for side, total in totals.items()
    ]
    return SkirmishView(
        skirmish.attacker,
        skirmish.defender,
        tuple(sides),
        skirmish.majors,
        tuple(abilities(skirmish, leader, seats)),
        skirmish.winner is not None,
    )


_past_skirmish = lru_cache(_skirmish)  # A Skirmish that is over never changes again.
