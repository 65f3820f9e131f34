"""A simulation plays these quick moves, which use only what the deciding seat sees."""

from typing import Final

from ....cards import Face, Seat
from ....moves import Move
from ..cards import VALUE, enemy_of, highest_first, total
from ..field import CAMP_SIZE, FORWARD, HOME, ROWS, SiegeField
from ..moves import PASS, TUCK, Direction, March, Place
from ..table import GameStage, SiegeTable

_WORTH_A_TURN: Final = 9  # A lower card is tucked, unless placing it wins a fight.


def rollout_move(table: SiegeTable) -> Move:
    field, seat = table.field, table.turn
    match table.phase.stage:
        case GameStage.PLACING:
            return _place(field, seat, table.cards.face(table.decks[seat][0]))
        case GameStage.MARCHING:
            return _fight(field, seat) or _gather(field, seat)
    return table.default()


def _place(field: SiegeField, seat: Seat, face: Face) -> Move:
    """Place the card to win a fight, or to strengthen a safe camp if it is high. Else tuck it."""
    enemy, pips, rows = enemy_of(seat), VALUE[face], field.rows_of(seat)
    if not rows:
        return Place(HOME[seat])
    front, ahead = rows[0], rows[0] + FORWARD[seat]
    own, against = field.at(seat, front), total(field.at(enemy, front))
    if against and len(own) < CAMP_SIZE and total(own) <= against < total(own) + pips:
        return Place(front)
    if not against and 0 < total(field.at(enemy, ahead)) < pips and len(own) < CAMP_SIZE:
        return Place(ahead)
    if pips < _WORTH_A_TURN or _fight(field, seat):
        return TUCK
    room = (row for row in rows if len(field.at(seat, row)) < CAMP_SIZE)
    safe = [row for row in room if total(field.at(seat, row)) + pips > total(field.at(enemy, row))]
    return Place(max(safe, key=lambda row: total(field.at(seat, row)))) if safe else TUCK


def _fight(field: SiegeField, seat: Seat) -> March | None:
    """Attack a weaker camp, or save one that is losing."""
    enemy, front = enemy_of(seat), field.front(seat)
    if front is None:
        return None
    own, against = field.at(seat, front), total(field.at(enemy, front))
    if not against:
        ahead = front + FORWARD[seat]
        prey = total(field.at(enemy, ahead))
        strikes = (prey or ahead == HOME[enemy]) and prey < total(own)
        return March(frozenset(own), Direction.FORWARD) if strikes else None
    if total(own) > against or front == HOME[seat]:
        return None
    behind = highest_first(field.at(seat, front - FORWARD[seat]))
    relief = behind[: CAMP_SIZE - len(own)]
    if total(own) + total(relief) > against:
        return March(frozenset(relief), Direction.FORWARD)
    fleeing = highest_first(own)[: CAMP_SIZE - len(behind)]
    return March(frozenset(fleeing), Direction.BACK) if fleeing else None


def _gather(field: SiegeField, seat: Seat) -> Move:
    """Bring forward the strongest group that can move without meeting a stronger one."""
    enemy, step = enemy_of(seat), FORWARD[seat]
    line = field.front(enemy)
    best: Move = PASS
    most = 0
    for row in field.rows_of(seat):
        if row == line or (ahead := row + step) not in ROWS:
            continue
        waiting = field.at(seat, ahead)
        going = highest_first(field.at(seat, row))[: CAMP_SIZE - len(waiting)]
        strength = total(going) + total(waiting)
        threatened = line in (ahead, ahead + step) and strength <= total(field.at(enemy, line))
        if going and not threatened and strength > most:
            best, most = March(frozenset(going), Direction.FORWARD), strength
    return best
