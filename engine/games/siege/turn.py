"""Rules 2.2, 3 and 5: the first rows, and a turn from its draw to its fight."""

from functools import partial
from typing import Final

from ...cards import EVERYONE, Seat
from ...errors import IllegalMove
from ...events import Tone, Who
from ...steps import Show
from .cards import BLACK, COLOUR_NAMES, RED, SEATS, enemy_of, highest_first, total
from .endings import finish, out_of_time, victory_at
from .field import FROM_HOME, Field, Row
from .manoeuvres import after_marching, after_placing, route
from .moves import March
from .table import Effect, Phase, Table

_MUSTERED: Final = 5


def turn_up_first_cards(table: Table) -> None:
    cards = tuple(card for deck in table.decks for card in deck[:_MUSTERED])
    table.phase, table.step = Phase.MUSTERING, Show(((EVERYONE, cards),))


def muster(table: Table) -> None:
    for seat in SEATS:
        deck = table.decks[seat]
        faces, table.decks[seat] = tuple(map(table.cards.face, deck[:_MUSTERED])), deck[_MUSTERED:]
        for face, row in zip(faces, FROM_HOME[seat], strict=False):
            table.field = table.field.with_card(face, row)
        table.tell("{} is {}, and lines up {}.", Who(seat), COLOUR_NAMES[seat], faces)
    begin(table, BLACK)


def begin(table: Table, seat: Seat) -> None:
    table.round += 1
    table.turn, table.stirred, table.may_treat = seat, False, table.options.treaties
    table.tell("Turn {}: {}", table.round, Who(seat), tone=Tone.HEADING)
    if table.may_treat:
        table.ask(Phase.OPENING if table.decks[seat] else Phase.MARCHING)
    else:
        draw(table)


def draw(table: Table) -> None:
    """With an empty deck the turn goes straight on to moving."""
    deck, table.may_treat = table.decks[table.turn], False
    if not deck:
        table.ask(Phase.MARCHING)
    elif table.cards.seers[deck[0]] == table.turn:  # It was tucked, and has come round again.
        table.ask(Phase.PLACING)
    else:
        table.phase, table.step = Phase.DRAWING, Show(((table.turn, deck[:1]),))


def plan_placing(table: Table, row: Row) -> Effect:
    seat = table.turn
    deck = table.decks[seat]
    face = table.cards.faces[deck[0]]
    if face is None:  # Only a peer that keeps the card shut brings this about.
        raise IllegalMove("A card is placed face up (rule 3.2).")
    field = after_placing(table.field, face, row)

    def place() -> None:
        table.cards.show(deck[:1])
        table.decks[seat], table.field, table.stirred = deck[1:], field, True
        table.tell("{} places {} in row {}.", Who(seat), (face,), row)
        _end(table)

    return place


def tuck(table: Table) -> None:
    deck = table.decks[table.turn]
    table.decks[table.turn] = deck[1:] + deck[:1]
    table.tell("{} tucks the drawn card.", Who(table.turn), tone=Tone.ASIDE)
    table.ask(Phase.MARCHING)


def plan_march(table: Table, march: March) -> Effect:
    return partial(_march, table, march, after_marching(table.field, table.turn, march))


def stand(table: Table) -> None:
    table.tell("{} moves nothing.", Who(table.turn))
    _end(table)


def _march(table: Table, march: March, field: Field) -> None:
    _, row = route(table.field, table.turn, march)
    table.field, faces = field, highest_first(march.faces)
    table.tell("{} moves {} {} to row {}.", Who(table.turn), faces, march.direction.value, row)
    _end(table)


def _end(table: Table) -> None:
    _fight(table)
    table.quiet = 0 if table.stirred else table.quiet + 1
    if ending := victory_at(table) or out_of_time(table):
        finish(table, ending)
    else:
        begin(table, enemy_of(table.turn))


def _fight(table: Table) -> None:
    table.last_fight = fight = table.field.fight()
    if fight is None:
        return
    black, red = fight.camps[BLACK], fight.camps[RED]
    sides = black, total(black), red, total(red)
    table.tell("Fight in row {}: {} ({}) against {} ({}).", fight.row, *sides, tone=Tone.FIGHT)
    if victim := fight.victim:
        table.kill([victim])
    else:
        table.tell("Neither side gives way.", tone=Tone.ASIDE)
