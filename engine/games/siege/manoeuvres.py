"""This module holds rules 3 and 4, which say where cards may be placed and moved."""

from itertools import combinations

from ...cards import Face, Seat
from ...errors import IllegalMove
from .cards import OWNER, enemy_of
from .field import CAMP_SIZE, FORWARD, HOME, ROWS, Row, SiegeField
from .moves import Direction, March, Place


def placings(field: SiegeField, seat: Seat) -> list[Place]:
    """List the seat's legal ways to place a card, the foremost row first."""
    return [
        Place(row) for row in _rows_in_reach(field, seat) if not _why_not_place(field, seat, row)
    ]


def marches(field: SiegeField, seat: Seat) -> list[March]:
    """List the seat's legal marches, the foremost row first."""
    return [
        March(frozenset(faces), direction)
        for row in field.rows_of(seat)
        for size in range(len(field.at(seat, row)), 0, -1)
        for direction in Direction
        if not _why_not_enter(field, seat, row, _next_row(seat, row, direction), size)
        for faces in combinations(field.at(seat, row), size)
    ]


def after_placing(field: SiegeField, face: Face, row: Row) -> SiegeField:
    """Return the field with this card placed, before any fight. Raises `IllegalMove`."""
    seat = OWNER[face]
    if row not in _rows_in_reach(field, seat):
        raise IllegalMove(
            "Place it in a row where you have a card, or one beyond your foremost (rule 3.2)."
            if field.front(seat)
            else f"With no card on the board, place it in your home row, {HOME[seat]} (rule 3.2)."
        )
    if refusal := _why_not_place(field, seat, row):
        raise IllegalMove(refusal)
    return field.with_card(face, row)


def after_marching(field: SiegeField, seat: Seat, march: March) -> SiegeField:
    """Return the field after this march, before any fight. Raises `IllegalMove`."""
    start, end = route(field, seat, march)
    if refusal := _why_not_enter(field, seat, start, end, len(march.faces)):
        raise IllegalMove(refusal)
    return field.moved(seat, march.faces, start, end)


def route(field: SiegeField, seat: Seat, march: March) -> tuple[Row, Row]:
    """Return the rows that a march leaves and enters. Its cards must share a row."""
    rows = set()
    for face in sorted(march.faces):
        row = field.row_of(face)
        if row is None or OWNER[face] != seat:
            raise IllegalMove(f"You have no {face} on the board (rule 3.3).")
        rows.add(row)
    if len(rows) != 1:
        raise IllegalMove("Cards that move together must come from one row (rule 3.3).")
    [start] = rows
    return start, _next_row(seat, start, march.direction)


def _next_row(seat: Seat, row: Row, direction: Direction) -> Row:
    return row + FORWARD[seat] if direction is Direction.FORWARD else row - FORWARD[seat]


def _rows_in_reach(field: SiegeField, seat: Seat) -> list[Row]:
    rows = field.rows_of(seat)
    return [rows[0] + FORWARD[seat], *rows] if rows else [HOME[seat]]


def _why_not_place(field: SiegeField, seat: Seat, row: Row) -> str | None:
    return _why_not_enter(field, seat, field.front(seat) or row, row, 1)


def _why_not_enter(field: SiegeField, seat: Seat, start: Row, end: Row, count: int) -> str | None:
    """Say why `count` cards cannot go from `start` to `end`, or return None if they can."""
    if end == start + FORWARD[seat] and field.at(enemy_of(seat), start):
        return f"Nothing gets past the enemy in row {start} (rule 4)."
    if end not in ROWS:
        return "There is no row behind your home row (rule 3.3)."
    if len(field.at(seat, end)) + count > CAMP_SIZE:
        return f"Row {end} can hold only {CAMP_SIZE} of your cards (rule 2.3)."
    return None
