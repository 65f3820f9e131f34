"""The commands `verify` and `replays`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import click

from dragonraid.p2p import Ending, Malformed, Record, Refused, Unsupported, fingerprint
from dragonraid.p2p.protocol.charter import game_of, read_charter
from dragonraid.replays import NotAReplay, Verdict, verify
from dragonraid.replays.format import REPLAY, Damaged, Frames
from dragonraid.replays.home import Home, HomeError, is_closed

from .failures import explain
from .output import Failure, emit, say
from .text import ordinal


def verify_files(names: Sequence[str], *, as_json: bool) -> None:
    """One unusable file does not keep the others from being checked."""
    worst = 0
    for name in names:
        try:
            path = Home().find_replay(name)
            verdict = verify_path(path)
        except (Failure, HomeError, OSError) as error:
            explain(error).show()
            worst = 2
            continue
        if as_json:
            _emit(path, verdict)
        else:
            for line in report(path, verdict):
                say(line)
        worst = max(worst, not (verdict.valid and verdict.finished))
    click.get_current_context().exit(int(worst))


def verify_path(path: Path) -> Verdict:
    try:
        with path.open("rb") as file:
            return verify(file)
    except NotAReplay as error:
        raise Failure(f"{path} {error}.") from None


def report(path: Path, verdict: Verdict) -> Iterator[str]:
    if not verdict.valid:
        yield f"{path} is NOT VALID. Entry {verdict.entry} is bad: {verdict.reason}"
    elif verdict.finished:
        yield f"{path} is valid and finished."
    else:
        why = ", as the peers fell out of step" if verdict.ending is Ending.DESYNC else ""
        yield f"{path} is unfinished{why}: it is valid as far as it goes, and proves no result."
    if (charter := verdict.charter) is None:
        return
    players = charter.players
    yield (
        f"  {game_of(charter.terms).title}, round {verdict.rounds}. Checked {verdict.entries} "
        f"signed entries, with {verdict.shuffles} shuffles, {verdict.rolls} rolls and "
        f"{verdict.moves} moves."
    )
    result, seating = verdict.result, verdict.seating or range(len(players))
    for seat in sorted(range(len(seating)), key=lambda seat: result.places[seat] if result else 0):
        player = players[seating[seat]]
        place = f"{ordinal(result.places[seat])}, {result.scores[seat]}: " if result else ""
        runner = "" if player.runner is None else f" ({players[player.runner].name}'s bot)"
        yield f"  {place}{player.name}{runner}, key {fingerprint(player.key)}"
    for incident in verdict.incidents:
        yield f"  Entry {incident.entry}: {players[incident.player].name} {incident.reason}."
    if verdict.unsigned:
        missing = ", ".join(players[player].name for player in verdict.unsigned)
        yield f"  Not countersigned by {missing}, which voids nothing."
    yield f"  Head {verdict.head.hex()}"
    yield "  Names prove nothing: compare the keys with those of the people who played."


def _emit(path: Path, verdict: Verdict) -> None:
    players = verdict.charter.players if verdict.charter else ()
    incidents = [
        {
            "kind": each.kind,
            "name": players[each.player].name,
            "reason": each.reason,
            "entry": each.entry,
        }
        for each in verdict.incidents
    ]
    emit(
        "verdict",
        file=str(path),
        valid=verdict.valid,
        finished=verdict.finished,
        ending=verdict.ending,
        fouls=[each for each in incidents if each["kind"] is Ending.FOUL],
        incidents=incidents,
        head=verdict.head.hex(),
        shuffles=verdict.shuffles,
        rounds=verdict.rounds,
        names=[players[player].name for player in verdict.seating],
        keys=[players[player].key.hex() for player in verdict.seating],
        places=verdict.result and verdict.result.places,
        scores=verdict.result and verdict.result.scores,
        unsigned=[players[player].name for player in verdict.unsigned],
        **({} if verdict.valid else {"entry": verdict.entry, "reason": verdict.reason}),
    )


@dataclass(frozen=True, slots=True)
class Listing:
    """A saved game, from its first entry and unverified."""

    path: Path
    game: str
    names: tuple[str, ...]

    @property
    def id(self) -> str:
        return self.path.stem.partition("-")[0]

    def __str__(self) -> str:
        when = datetime.fromtimestamp(self.path.stat().st_mtime)
        state = "" if is_closed(self.path) else " (unfinished)"
        return f"{self.id}  {when:%Y-%m-%d %H:%M}  {self.game}{state}: {', '.join(self.names)}"


def listings(home: Home) -> list[Listing]:
    found: dict[str, Listing] = {}
    for path in home.replays():
        try:
            with path.open("rb") as file:
                charter = read_charter(Record.decode(next(iter(Frames(file, REPLAY)), b"")))
            names = tuple(player.name for player in charter.players)
            listing = Listing(path, charter.terms.game, names)
        except (NotAReplay, Damaged, Malformed, Refused, Unsupported):
            listing = Listing(path, "unreadable", ())
        found.setdefault(listing.id, listing)
    return list(found.values())


def list_replays(*, as_json: bool) -> None:
    saved = listings(Home())
    for each in saved:
        if as_json:
            keys = {"id": each.id, "game": each.game, "names": each.names, "replay": str(each.path)}
            emit("replay", **keys, finished=is_closed(each.path))
        else:
            say(str(each))
    if not (saved or as_json):
        say("No game has been saved yet; 'dragonraid play' starts one.")
