"""What a table's replay proves. The organiser and `tournament verify` accept nothing else."""

from pathlib import Path

from dragonraid.p2p import Ending
from dragonraid.replays import NotAReplay, Verdict
from dragonraid.replays.verifier import verify_file

from .bouts import Bout
from .errors import EventError
from .event import Event
from .minutes import Result, Voided


def verdict_on(path: Path) -> Verdict:
    verdict = verify_file(path)
    if isinstance(verdict, NotAReplay):
        raise EventError(f"{path} {verdict}.")
    if isinstance(verdict, OSError):
        raise verdict
    return verdict


def proved_by(verdict: Verdict, event: Event, bout: Bout) -> Result | Voided:
    """Raises `EventError`."""
    where, charter = f"The replay of table {bout.number}", verdict.charter
    if not verdict.valid:
        raise EventError(f"{where} is not valid at entry {verdict.entry}: {verdict.reason}")
    if charter is None or verdict.game != bout.game or not event.is_charter_of(bout, charter):
        raise EventError(f"{where} is of another event, table, players or Armies.")
    if verdict.ending is Ending.DESYNC:
        return Voided(bout.number, bout.present[verdict.incidents[-1].player])
    if (result := verdict.result) is None:
        raise EventError(f"{where} is unfinished.")
    forfeited = {incident.player for incident in verdict.incidents}
    seats = [verdict.seating.index(player) for player in range(len(charter.players))]
    places = (0 if p in forfeited else result.places[seat] for p, seat in enumerate(seats))
    armies = (result.scores[seat] if event.state.field.army else 0 for seat in seats)
    late = (bout.present[each.player] for each in verdict.incidents if each.kind is Ending.TIMEOUT)
    return Result(
        bout.number, verdict.head, tuple(places), tuple(armies), tuple(late), verdict.last_round
    )
