"""The command `verify`."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path

from dragonraid.p2p import Ending
from dragonraid.replays import NotAReplay, Verdict
from dragonraid.replays.explaining import explain as explain_round
from dragonraid.replays.folder import SUFFIX
from dragonraid.replays.home import Home, HomeError
from dragonraid.replays.verifier import verify_file

from .failures import explain
from .output import Failure, emit, say
from .parallel import on_all_cores
from .report import MEANING, details, headline


def find_files(name: str) -> list[Path]:
    """A file, a saved game's id, or every replay under a folder. Raises `HomeError`."""
    path = Home().find_replay(name)
    paths = sorted(path.rglob(f"*{SUFFIX}")) if path.is_dir() else [path]
    if not paths:
        raise HomeError(f"There is no {SUFFIX} file under {name}.")
    return paths


def verify_files(names: Sequence[str], *, as_json: bool) -> None:
    """One unusable file does not keep the others from being checked."""
    paths, codes = list[Path](), list[int]()
    for name in names:
        try:
            paths += find_files(name)
        except (HomeError, OSError) as error:
            explain(error).show()
            codes.append(2)
    for path, checked in zip(paths, list(on_all_cores(verify_file, paths)), strict=True):
        if not isinstance(checked, Verdict):
            _refusal(path, checked).show()
            codes.append(2)
            continue
        codes.append(int(not (checked.valid and checked.finished)))
        if as_json:
            _emit(path, checked)
        else:
            say(headline(path, checked))
            if len(paths) == 1 or checked.incidents:
                _tell(details(checked))
    if not as_json and len(paths) > 1:
        say(f"{codes.count(0)} of {len(codes)} are valid and finished.")
    if not as_json and 0 in codes:
        _tell(("", *MEANING))
    if max(codes):
        raise SystemExit(max(codes))


def explain_file(names: Sequence[str], round: int, *, as_json: bool) -> None:
    paths = [path for name in names for path in find_files(name)]
    if len(paths) != 1:
        raise Failure("--explain takes one replay.")
    verdict = verify_path(paths[0])
    if verdict.valid:
        if not (lines := list(explain_round(paths[0], round) if verdict.charter else ())):
            raise Failure(
                f"Nothing was dealt or played in round {round}; the last is {verdict.rounds}."
            )
        if as_json:
            emit("explanation", round=round, lines=lines)
        else:
            _tell(lines)
    _emit(paths[0], verdict) if as_json else say(headline(paths[0], verdict))
    if not (verdict.valid and verdict.finished):
        raise SystemExit(1)


def verify_path(path: Path) -> Verdict:
    """Raises `Failure`."""
    if not isinstance(checked := verify_file(path), Verdict):
        raise _refusal(path, checked)
    return checked


def _refusal(path: Path, error: NotAReplay | OSError) -> Failure:
    return explain(error) if isinstance(error, OSError) else Failure(f"{path} {error}.")


def _tell(lines: Iterable[str]) -> None:
    room = min(100, shutil.get_terminal_size((100, 24)).columns)
    for line in lines:
        for part in textwrap.wrap(line, room, subsequent_indent="    ", break_long_words=False) or [
            ""
        ]:
            say(part)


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
        proofs=verdict.proofs,
        rolls=verdict.rolls,
        moves=verdict.moves,
        rounds=verdict.rounds,
        names=[players[player].name for player in verdict.seating],
        keys=[players[player].key.hex() for player in verdict.seating],
        places=verdict.result and verdict.result.places,
        scores=verdict.result and verdict.result.scores,
        unconfirmed=verdict.unconfirmed,
        unsigned=[players[player].name for player in verdict.unsigned],
        **({} if verdict.valid else {"entry": verdict.entry, "reason": verdict.reason}),
    )
