"""Rule 7: drafting, offering and answering a treaty.

Cards are named one move at a time, which keeps the choices few. None can be named twice and a
turn has one draft, so nobody can draft for ever.
"""

from collections.abc import Collection
from functools import partial

from ...cards import Face, Seat
from ...errors import IllegalMove
from ...events import Event, Who, phrase
from ...moves import Choice
from .cards import SEATS, highest_first
from .endings import finish, victory_at
from .moves import ACCEPT, CANCEL, DECLINE, Name, Offer, Terms
from .table import Effect, Ending, Phase, Reason, Table
from .turn import draw


def wording(seat: Seat, offer: Offer, named: Collection[Face]) -> list[Event]:
    """A treaty in sentences. Its text is a part and never a template, so it stays text."""
    match offer.terms:
        case Terms.DRAW:
            terms = phrase("{} offers a drawn game.", Who(seat))
        case Terms.SURRENDER:
            terms = phrase("{} demands a surrender.", Who(seat))
        case Terms.KILLS:
            terms = phrase("{} offers to have {} killed.", Who(seat), highest_first(named))
    return [terms, phrase('Not binding: "{}"', offer.note)] if offer.note else [terms]


def plan_draft(table: Table) -> Effect:
    if not table.options.treaties:
        raise IllegalMove("This table plays without treaties.")
    if not table.may_treat:
        raise IllegalMove("You may start one treaty in your turn, before you draw (rule 7.1).")

    def start() -> None:
        table.may_treat = False
        table.ask(Phase.DRAFTING)

    return start


def drafting_choices(table: Table) -> list[Choice]:
    offers = [Offer(terms) for terms in Terms if (terms is Terms.KILLS) == bool(table.named)]
    faces = (face for seat in SEATS for face in table.field.cards_of(seat))
    return [*offers, CANCEL, *(Name(face) for face in faces if face not in table.named)]


def plan_naming(table: Table, face: Face) -> Effect:
    if table.field.row_of(face) is None:
        raise IllegalMove(f"A treaty kills only cards on the board, and {face} is not (rule 7.2).")
    if face in table.named:
        raise IllegalMove(f"The treaty names {face} already (rule 7.2).")

    def name() -> None:
        table.named |= {face}

    return name


def plan_offer(table: Table, offer: Offer) -> Effect:
    if offer.terms is Terms.KILLS and not table.named:
        raise IllegalMove("First name the cards to be killed, as in 'name Ah' (rule 7.2).")
    if offer.terms is not Terms.KILLS and table.named:
        raise IllegalMove("A treaty that names cards can only offer their kills (rule 7.2).")
    return partial(_offer, table, offer)


def answers(offer: Offer) -> list[Choice]:
    """A surrender is accepted by resigning, so screens ask first and bots never do it by chance."""
    return [DECLINE] if offer.terms is Terms.SURRENDER else [DECLINE, ACCEPT]


def plan_acceptance(table: Table, offer: Offer) -> Effect:
    if offer.terms is Terms.SURRENDER:
        raise IllegalMove("To accept this treaty is to give up, so play 'resign' (rule 7.3).")
    return partial(_accept, table, offer)


def decline(table: Table) -> None:
    table.tell("{} declines.", Who(table.asked))
    close(table)


def close(table: Table) -> None:
    """Put the treaty away, and go on with the turn."""
    table.named, table.offer = frozenset(), None
    draw(table)


def _offer(table: Table, offer: Offer) -> None:
    for sentence in wording(table.turn, offer, table.named):
        table.tell(sentence.template, *sentence.parts)
    table.offer = offer
    table.ask(Phase.ANSWERING)


def _accept(table: Table, offer: Offer) -> None:
    table.tell("{} accepts.", Who(table.asked))
    if offer.terms is Terms.DRAW:
        finish(table, Ending(Reason.TREATY, None))
        return
    table.kill(highest_first(table.named))
    if ending := victory_at(table):
        finish(table, ending)
    else:
        close(table)
