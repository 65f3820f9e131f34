"""Finding the seat that `resume` takes up, and the command `repair`."""

from dragonraid.p2p import Grade
from dragonraid.replays.store import repairing
from dragonraid.replays.store.home import Home, SavedSeat
from dragonraid.replays.store.journal import read_replay
from dragonraid.replays.store.names import folded
from dragonraid.replays.verifier import Verdict, verify_file

from ..system.failures import explain
from ..system.output import Failure, say


def seat_to_resume(home: Home, game_id: str, name: str | None) -> SavedSeat:
    """The latest that fits, once its key is known to be here. It writes nothing."""
    seats = home.seats(game_id)
    if name is not None:
        seats = [each for each in seats if folded(each.seat_secret.name) == folded(name)]
    saved = next((each for each in seats if not each.finished), None)
    if saved is None and game_id:
        saved = next(filter(_lacks_a_signature, seats), None)
    problems = list(map(explain, home.unusable_seats(game_id)))
    if saved is None and not problems:
        what = f"game {game_id}" if game_id else "game"
        whose = f" of {name}" if name else ""
        raise Failure(
            f"There is no unfinished {what}{whose} here; 'dragonraid replays' lists them."
        )
    for problem in problems if saved else problems[:-1]:
        problem.show()
    if saved is None:
        raise problems[-1]
    home.identity_at(saved)
    if saved.seat_secret.listen_address and not read_replay(saved.replay)[0]:
        raise Failure(
            f"The replay {saved.replay} is empty or missing; if the game had begun, put a backup "
            "or another player's copy there, and otherwise host a new one."
        )
    return saved


def _lacks_a_signature(saved: SavedSeat) -> bool:
    """Whether meeting the others again could add to a finished game. Raises `Failure`."""
    verdict = verify_file(saved.replay)
    if not (isinstance(verdict, Verdict) and verdict.finished and verdict.charter):
        return False
    if verdict.grade is Grade.PROVED and not verdict.unsigned:
        return False
    # A seat that has not signed its end could still be moved to a copy in which play goes on.
    for person in set(verdict.disclosed).intersection(verdict.unsigned):
        if saved.is_of(verdict.charter.players[person].key):
            raise Failure(
                "You have disclosed your cards, so that game cannot be taken up again; "
                f"'dragonraid accept {saved.id[:12]}' signs its end."
            )
    return True


def repair(game_id: str) -> None:
    seats = Home().seat_files(game_id) if game_id else []
    if not seats:
        raise Failure(f"No game called {game_id} was played from here; see 'dragonraid replays'.")
    if len({files.id[:12] for files in seats}) > 1:
        raise Failure(f"Several saved games start with {game_id}; give more of the id.")
    repaired = False
    for files in seats:
        for each in repairing.repair(files):
            repaired = True
            say(f"{each.path} now holds the entries that were whole: {each.entries}.")
            say(f"The damaged file is kept as {each.original}.")
            if each.path == files.seat:
                say(
                    "Warning: if this seat had sent an entry that is now lost, and the others hide "
                    "it, playing on may sign another in its place, which counts as a foul."
                )
    if repaired:
        say("When the game is resumed, the rest is fetched from the other players.")
    else:
        say("Its files need no repair.")
