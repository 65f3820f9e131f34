"""Recomputing a whole event from its minutes and replays."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from dragonraid.p2p import Malformed, Record
from dragonraid.replays import NotAReplay, Verdict
from dragonraid.replays.format import Damaged, Frames

from .errors import EventError
from .event import Event
from .export import MINUTES_FILE, MINUTES_FORMAT, Locate, derived_files, in_folder
from .minutes import Result, Voided
from .results import proved_by, verdict_on

Mapper = Callable[[Callable[[Path], Verdict], list[Path]], Iterable[Verdict]]


def check_tables(event: Event, locate: Locate, mapper: Mapper = map) -> None:
    """Each result must be what its replay proves. Raises `EventError` or `OSError`."""
    deeds = [minute.deed for minute in event.minutes]
    results: list[Result | Voided] = [deed for deed in deeds if isinstance(deed, Result)]
    bouts = [event.state.table(result.table) for result in results] + event.state.voided
    results += (deed for deed in deeds if isinstance(deed, Voided))
    verdicts = mapper(verdict_on, list(map(locate, bouts)))
    for result, bout, verdict in zip(results, bouts, verdicts, strict=True):
        if proved_by(verdict, event, bout) != result:
            raise EventError(f"The result of table {bout.number} is not that of its replay.")


def verify_folder(folder: Path, mapper: Mapper = map) -> Event:
    """The event that an exported folder proves. Raises `EventError` if it proves none.

    `mapper` is used like `map` to verify the replays, and may use several cores.
    """
    try:
        event = Event.read(_records(folder / MINUTES_FILE))
        check_tables(event, lambda bout: folder / in_folder(bout), mapper)
        for name, text in derived_files(event).items():
            if not _agrees(folder / name, text):
                raise EventError(f"{name} does not say what the minutes prove.")
    except FileNotFoundError as error:
        raise EventError(f"{error.filename} is missing.") from None
    return event


def _records(path: Path) -> Iterator[Record]:
    try:
        with path.open("rb") as file:
            frames = Frames(file, MINUTES_FORMAT)
            yield from map(Record.decode, frames)
    except NotAReplay as error:
        raise EventError(f"{path} {error}.") from None
    except (Damaged, Malformed):
        raise EventError(f"{path} is damaged.") from None
    if not frames.closed:
        raise EventError(f"{path} is cut short.")


def _agrees(path: Path, text: str) -> bool:
    """Only what a later version must word the same is compared, so not the page or the acts."""
    if path.suffix == ".html":
        return True
    with path.open("rb") as file:
        data = file.read(4 * len(text.encode()))
    if path.suffix == ".csv":
        return data.splitlines() == text.encode().splitlines()
    try:
        theirs, ours = json.loads(data), json.loads(text)
        theirs["acts"], ours["acts"] = len(theirs["acts"]), len(ours["acts"])
        return bool(theirs == ours)
    except (ValueError, LookupError, TypeError, RecursionError):
        return False
