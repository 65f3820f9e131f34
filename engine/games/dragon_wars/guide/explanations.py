"""This module describes the table in sentences, and answers `?` about a card or a phase."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import Final

from ....cards import Face
from ....events import GameEvent, Who, count, joined, phrase, sentence
from ..cards import Design, Lasts
from ..table import Question, SeatStatus
from ..view import DragonView, SeatView, WarsView
from .words import battle_outlook, card

_FIGURES: Final = (
    "A Dragon's figures are DMG/ABS/DL. In a battle each Dragon loses the other's DMG less its own "
    "ABS from its DL, for good. Bring every opponent's DP to 0 to win."
)
_PHASES: Final = {
    Question.DECK: "Each player picks a deck. The lists are open, and two may pick the same one.",
    Question.DRAW: (
        "With an empty hand a player may draw one card and play on, or draw up to four and give up "
        "the turn."
    ),
    Question.TURN: (
        "On a turn a player plays up to two cards and may activate each face-up Dragon once. Then "
        "one Dragon may attack, which ends the turn and turns it over, so that it cannot block."
    ),
    Question.BLOCK: "The defender must block with a face-up Dragon, and picks which.",
    Question.PRESS: (
        "The attacker may spend a play that is left on a Spell. The defender answers after that."
    ),
    Question.ANSWER: (
        "The defender may cast one Battle Spell on the attacker or the blocker. Whoever holds any "
        "card is asked, so that being asked gives nothing away."
    ),
    Question.DISCARD: "A turn ends with discarding down to the hand limit, face up.",
}
_UNTIL: Final = {Lasts.BATTLE: "for one battle", Lasts.TURN: "for one full turn"}


def explain_card(view: WarsView, face: Face) -> GameEvent:
    return card(view.design(face))


def explain_phase(view: WarsView) -> list[GameEvent]:
    lines = [GameEvent(_PHASES[view.question])] if view.question else []
    lines.append(GameEvent(_FIGURES))
    if view.question is Question.DECK:
        card_set = view.options.card_set
        for name in view.options.allowed_decks:
            lines.append(sentence(phrase("The deck {}: ", name), _tally(card_set.decks[name])))
        lines += map(card, card_set.designs.values())
    return lines


def in_force(view: WarsView) -> list[GameEvent]:
    """Return a line for each Spell on the table."""
    return [
        phrase("{}'s {}: {}", Who(number), (spell.design.face,), _toll(spell.toll, spell.design))
        for number, seat in enumerate(view.seats)
        for spell in seat.spells
    ]


def _toll(toll: int, design: Design) -> str:
    return f"It now takes {toll} DP. {design.abilities}" if toll else design.abilities


def describe(view: WarsView, own: Container[int], *, whole: bool) -> Iterator[GameEvent]:
    if view.direction < 0:
        yield GameEvent("Play goes anticlockwise, to the next lower seat.")
    for number, seat in enumerate(view.seats):
        yield _standing(view, number, seat, own=number in own)
        yield from (_dragon(view, seen, whole=whole) for seen in seat.dragons)
        if whole and seat.discards:
            yield sentence("  Discards: ", _tally(seat.discards))
    yield from in_force(view)
    for number, seat in enumerate(view.seats):
        if seat.hand:
            yield GameEvent("Your hand:") if number in own else phrase("{}'s hand:", Who(number))
            yield from _hand(seat.hand)
    if battle := view.battle:
        yield phrase("{} {} attacks {}.", *battle.attacker.dragon.named, Who(battle.defender))
        if standing := battle_outlook(view):
            yield sentence("As it stands: ", standing)


def _standing(view: WarsView, number: int, seat: SeatView, *, own: bool) -> GameEvent:
    who = phrase("Seat {}, {}{}", number + 1, Who(number), " (you)" * own)
    if seat.status is not SeatStatus.PLAYING:
        return joined(": ", [who, phrase("{}.", seat.status.value)])
    deck = f", deck {seat.deck_name}" if seat.deck_name else ""
    cards = f", {count(seat.held, 'card')} in hand and {seat.deck} to draw" if view.round else ""
    return joined(": ", [who, phrase("{} DP{}{}.", seat.dp, deck, cards)])


def _dragon(view: WarsView, seen: DragonView, *, whole: bool) -> GameEvent:
    dragon = seen.dragon
    notes = [f"DMG {seen.dmg}", f"ABS {seen.abs}", f"DL {dragon.dl}"]
    notes += ["turned over"] * dragon.turned
    if whole:
        notes.insert(0, dragon.design.colour.value)
        notes += (
            f"with {charm.effect.gist} {_UNTIL[charm.effect.lasts]}"
            for charm in view.charms
            if charm.effect.lasts and charm.changes(dragon)
        )
    text = f"{', '.join(notes)}. {dragon.design.abilities if whole else lasting(dragon.design)}"
    return phrase("  {} {}: {}", *dragon.named, text.rstrip())


def lasting(design: Design) -> str:
    """Return the part of a Dragon's text that still matters once it has arrived."""
    return " ".join(design.sentence(when) for when in design.effects if when is not design.on_play)


def _hand(hand: Iterable[Design]) -> Iterator[GameEvent]:
    for design, copies in Counter(hand).items():
        yield sentence(phrase("  {}", f"{copies} of " * (copies > 1)), card(design))


def _tally(faces: Iterable[Face]) -> GameEvent:
    counts = [phrase("{} {}", copies, (face,)) for face, copies in Counter(faces).items()]
    return sentence(joined(", ", counts), ".")
