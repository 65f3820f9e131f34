"""What a table's replay proves. The organiser and `tournament verify` accept nothing else."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from dragonraid.p2p import Ending, Refused, Table, Unsupported
from dragonraid.p2p.protocol.grading import Grading
from dragonraid.replays import NotAReplay, Verdict
from dragonraid.replays.format import read_records
from dragonraid.replays.verifier import verify_file

from .errors import EventError
from .event import Event
from .grades import TableGrade
from .host.store import Store
from .minutes import TableResult, Voided
from .tables import EventTable


def verdict_on(path: Path) -> Verdict:
    verdict = verify_file(path)
    if isinstance(verdict, NotAReplay):
        raise EventError(f"{path} {verdict}.")
    if isinstance(verdict, OSError):
        raise verdict
    return verdict


def proved_by(verdict: Verdict, event: Event, table: EventTable) -> TableResult | Voided:
    """Raises `EventError`."""
    where, charter = f"The replay of table {table.number}", verdict.charter
    if not verdict.valid:
        raise EventError(f"{where} is not valid at entry {verdict.entry}: {verdict.reason}")
    if charter is None or verdict.game != table.game or not event.is_charter_of(table, charter):
        raise EventError(f"{where} is of another event, table, players or Armies.")
    if verdict.ending is Ending.DESYNC:
        return Voided(table.number, table.present[verdict.incidents[-1].player])
    if (result := verdict.result) is None:
        raise EventError(f"{where} is unfinished.")
    forfeited = {incident.player for incident in verdict.incidents}
    seats = [verdict.seating.index(player) for player in range(len(charter.players))]
    places = (0 if p in forfeited else result.places[seat] for p, seat in enumerate(seats))
    armies = (result.scores[seat] if event.state.contest.army else 0 for seat in seats)
    late = (table.present[each.player] for each in verdict.incidents if each.kind is Ending.TIMEOUT)
    return TableResult(
        table.number, verdict.head, tuple(places), tuple(armies), tuple(late), verdict.last_round
    )


def played_tables(event: Event) -> list[tuple[TableResult | Voided, EventTable]]:
    """Each minute that a replay must bear out, with its table as it was then."""
    voided = iter(event.state.voided)
    return [
        (
            action,
            event.state.table(action.table) if isinstance(action, TableResult) else next(voided),
        )
        for action in (minute.action for minute in event.minutes)
        if isinstance(action, TableResult | Voided)
    ]


def check_result(
    verdict: Verdict, event: Event, action: TableResult | Voided, table: EventTable
) -> None:
    """Raises `EventError` unless the minute says what the replay does."""
    if (shown := proved_by(verdict, event, table)) != action:
        graded = f" ({verdict.grade})" if verdict.grade else ""
        raise EventError(
            f"The result of table {table.number} is not that of its replay: the minutes have "
            f"{_in_words(event, table, action)}, and the replay{graded} has "
            f"{_in_words(event, table, shown)}."
        )


def _in_words(event: Event, table: EventTable, action: TableResult | Voided) -> str:
    if isinstance(action, Voided):
        return f"a game that {event.state.entrants[action.entrant].name} made void"
    places = zip(table.present, action.places, strict=True)
    first = " and ".join(event.state.entrants[e].name for e, place in places if place == 1)
    armies = f" and Armies of {'/'.join(map(str, action.armies))}" * any(action.armies)
    return f"{first or 'nobody'} first{armies} at head {action.head.hex()[:8]}"


def grade_of(verdict: Verdict) -> TableGrade | None:
    if verdict.charter is None or verdict.grade is None:
        return None
    grading = Grading(verdict.grade, verdict.missing, verdict.witnesses, verdict.early)
    return TableGrade.named(verdict.charter, grading)


def read_grades(event: Event, locate: Callable[[EventTable], Path | None]) -> None:
    """Fill `event.grades` quickly, from replays that this program checked as it wrote them.

    A table whose replay is missing or damaged gets no grade.
    """
    for table in event.state.contest.tables:
        if table.head and table.number not in event.grades and (path := locate(table)):
            with suppress(OSError, Refused, Unsupported, LookupError, ValueError):
                first, *rest = read_records(path)
                game = Table(first, trusting=True)
                for record in rest:
                    game.accept(record)
                if (grading := game.grading) and game.head == table.head:
                    event.grades[table.number] = TableGrade.named(game.charter, grading)


def stored_replays(store: Store, event: Event) -> Callable[[EventTable], Path]:
    return lambda table: store.home.replay_of(table.game, event.founded.organiser)


def own_events(store: Store) -> Iterator[Event]:
    """An organiser's events, the earliest first, with the grades of any that may hold a claim.

    Only version 1 accepted claims, so the replays of later events need not be read.
    """
    for event in map(store.load, store.names()):
        if event.founded.version == 1:
            read_grades(event, stored_replays(store, event))
        yield event
