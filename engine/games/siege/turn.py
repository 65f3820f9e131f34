"""Rules 2.2, 3 and 5: the first rows, and a turn from its draw to its fight."""

from functools import partial
from typing import Final

from ...cards import EVERYONE, Seat
from ...errors import IllegalMove
from ...events import Tone, Who
from ...steps import Show
from .cards import BLACK, COLOUR_NAMES, RED, SEATS, enemy_of, highest_first, total
from .ending import finish, out_of_time, victory_at
from .field import FROM_HOME, Row, SiegeField
from .manoeuvres import after_marching, after_placing, route
from .moves import March
from .table import Effect, GameStage, SiegeTable

_MUSTERED: Final = 5


def turn_up_first_cards(table: SiegeTable) -> None:
    cards = tuple(card for deck in table.decks for card in deck[:_MUSTERED])
    table.phase, table.step = GameStage.MUSTERING, Show(((EVERYONE, cards),))


def muster(table: SiegeTable) -> None:
    for seat in SEATS:
        deck = table.decks[seat]
        faces, table.decks[seat] = tuple(map(table.cards.face, deck[:_MUSTERED])), deck[_MUSTERED:]
        for face, row in zip(faces, FROM_HOME[seat], strict=False):
            table.field = table.field.with_card(face, row)
        table.tell("{} is {}, and lines up {}.", Who(seat), COLOUR_NAMES[seat], faces)
    begin(table, BLACK)


def begin(table: SiegeTable, seat: Seat) -> None:
    table.round += 1
    table.turn, table.stirred, table.may_treat = seat, False, table.options.treaties
    table.tell("Turn {}: {}", table.round, Who(seat), tone=Tone.HEADING)
    if table.may_treat:
        table.ask(GameStage.OPENING if table.decks[seat] else GameStage.MARCHING)
    else:
        draw(table)


def draw(table: SiegeTable) -> None:
    """With an empty deck the turn goes straight on to moving."""
    deck, table.may_treat = table.decks[table.turn], False
    if not deck:
        table.ask(GameStage.MARCHING)
    elif table.cards.seers[deck[0]] == table.turn:  # It was tucked, and has come round again.
        table.ask(GameStage.PLACING)
    else:
        table.phase, table.step = GameStage.DRAWING, Show(((table.turn, deck[:1]),))


def plan_placing(table: SiegeTable, row: Row) -> Effect:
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


def tuck(table: SiegeTable) -> None:
    deck = table.decks[table.turn]
    table.decks[table.turn] = deck[1:] + deck[:1]
    table.tell("{} tucks the drawn card.", Who(table.turn), tone=Tone.ASIDE)
    table.ask(GameStage.MARCHING)


def plan_march(table: SiegeTable, march: March) -> Effect:
    return partial(_march, table, march, after_marching(table.field, table.turn, march))


def stand(table: SiegeTable) -> None:
    table.tell("{} moves nothing.", Who(table.turn))
    _end(table)


def _march(table: SiegeTable, march: March, field: SiegeField) -> None:
    _, row = route(table.field, table.turn, march)
    table.field, faces = field, highest_first(march.faces)
    table.tell("{} moves {} {} to row {}.", Who(table.turn), faces, march.direction.value, row)
    _end(table)


def _end(table: SiegeTable) -> None:
    _fight(table)
    table.quiet = 0 if table.stirred else table.quiet + 1
    if ending := victory_at(table) or out_of_time(table):
        finish(table, ending)
    else:
        begin(table, enemy_of(table.turn))


def _fight(table: SiegeTable) -> None:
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
