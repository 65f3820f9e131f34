"""Rule 7: drafting, offering and answering a treaty.

Cards are named one move at a time, which keeps the choices few. None can be named twice and a
turn has one draft, so nobody can draft for ever.
"""

from collections.abc import Collection
from functools import partial

from ...cards import Face, Seat
from ...errors import IllegalMove
from ...events import GameEvent, Who, phrase
from ...moves import Choice
from .cards import SEATS, highest_first
from .ending import finish, victory_at
from .moves import ACCEPT, CANCEL, DECLINE, NameCard, Offer, TreatyTerms
from .table import Effect, GameResult, GameStage, Reason, SiegeTable
from .turn import draw


def wording(seat: Seat, offer: Offer, named: Collection[Face]) -> list[GameEvent]:
    """A treaty in sentences. Its text is a part and never a template, so it stays text."""
    match offer.terms:
        case TreatyTerms.DRAW:
            terms = phrase("{} offers a drawn game.", Who(seat))
        case TreatyTerms.SURRENDER:
            terms = phrase("{} demands a surrender.", Who(seat))
        case TreatyTerms.KILLS:
            terms = phrase("{} offers to have {} killed.", Who(seat), highest_first(named))
    return [terms, phrase('Not binding: "{}"', offer.note)] if offer.note else [terms]


def plan_draft(table: SiegeTable) -> Effect:
    if not table.options.treaties:
        raise IllegalMove("This table plays without treaties.")
    if not table.may_treat:
        raise IllegalMove("You may start one treaty in your turn, before you draw (rule 7.1).")

    def start() -> None:
        table.may_treat = False
        table.ask(GameStage.DRAFTING)

    return start


def drafting_choices(table: SiegeTable) -> list[Choice]:
    offers = [
        Offer(terms) for terms in TreatyTerms if (terms is TreatyTerms.KILLS) == bool(table.named)
    ]
    faces = (face for seat in SEATS for face in table.field.cards_of(seat))
    return [*offers, CANCEL, *(NameCard(face) for face in faces if face not in table.named)]


def plan_naming(table: SiegeTable, face: Face) -> Effect:
    if table.field.row_of(face) is None:
        raise IllegalMove(f"A treaty kills only cards on the board, and {face} is not (rule 7.2).")
    if face in table.named:
        raise IllegalMove(f"The treaty names {face} already (rule 7.2).")

    def name() -> None:
        table.named |= {face}

    return name


def plan_offer(table: SiegeTable, offer: Offer) -> Effect:
    if offer.terms is TreatyTerms.KILLS and not table.named:
        raise IllegalMove("First name the cards to be killed, as in 'name Ah' (rule 7.2).")
    if offer.terms is not TreatyTerms.KILLS and table.named:
        raise IllegalMove("A treaty that names cards can only offer their kills (rule 7.2).")
    return partial(_offer, table, offer)


def answers(offer: Offer) -> list[Choice]:
    """A surrender is accepted by resigning, so screens ask first and bots never do it by chance."""
    return [DECLINE] if offer.terms is TreatyTerms.SURRENDER else [DECLINE, ACCEPT]


def plan_acceptance(table: SiegeTable, offer: Offer) -> Effect:
    if offer.terms is TreatyTerms.SURRENDER:
        raise IllegalMove("To accept this treaty is to give up, so play 'resign' (rule 7.3).")
    return partial(_accept, table, offer)


def decline(table: SiegeTable) -> None:
    table.tell("{} declines.", Who(table.asked))
    close(table)


def close(table: SiegeTable) -> None:
    """Put the treaty away, and go on with the turn."""
    table.named, table.offer = frozenset(), None
    draw(table)


def _offer(table: SiegeTable, offer: Offer) -> None:
    for sentence in wording(table.turn, offer, table.named):
        table.tell(sentence.template, *sentence.parts)
    table.offer = offer
    table.ask(GameStage.ANSWERING)


def _accept(table: SiegeTable, offer: Offer) -> None:
    table.tell("{} accepts.", Who(table.asked))
    if offer.terms is TreatyTerms.DRAW:
        finish(table, GameResult(Reason.TREATY, None))
        return
    table.kill(highest_first(table.named))
    if ending := victory_at(table):
        finish(table, ending)
    else:
        close(table)
