"""The command `replays`."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from dragonraid.p2p import Grade, fingerprint
from dragonraid.replays.sharing import import_replay
from dragonraid.replays.store.home import Home, HomeError
from dragonraid.replays.store.library import GameRow, Library, Listing, Query

from ..system.background import on_all_cores
from ..system.failures import explain
from ..system.output import Failure, emit, say


def describe(listing: Listing) -> str:
    game, players = listing.game, sorted(listing.players, key=lambda each: each.place or 0)
    drawn = all(each.place == 1 for each in players)
    if game.grade == Grade.CLAIMED:
        first = " (unproved draw)" if drawn else " (unproved win)"
    else:
        first = " (drew)" if drawn else " (won)"
    names = ", ".join(each.name + first * (each.place == 1) for each in players)
    notes = "".join(f" [{note}]" for note in (game.event, _doubt(game)) if note)
    when = f"{datetime.fromtimestamp(game.date):%Y-%m-%d %H:%M}"
    return f"{game.id}  {when}  {game.game}{notes}: {names}"


def _doubt(game: GameRow) -> str:
    """What keeps a game from having a proved result, if anything does."""
    return "" if game.grade == Grade.PROVED else game.grade or game.state


def list_replays(query: Query, *, as_json: bool) -> None:
    found = Library(Home(), on_all_cores).search(query)
    for listing in found:
        game = listing.game
        if as_json:
            emit(
                "replay",
                id=game.id,
                game=game.game,
                date=game.date,
                tournament=game.event or None,
                state=game.state,
                finished=game.state == "finished",
                grade=game.grade,
                unconfirmed=game.grade == Grade.CLAIMED,
                rounds=game.rounds,
                names=[each.name for each in listing.players],
                keys=[each.key for each in listing.players],
                places=[each.place for each in listing.players],
                replay=str(listing.path),
            )
        else:
            say(describe(listing))
    if not (found or as_json):
        say("No game is saved yet." if query == Query() else "No saved game fits.")


def show_record(name: str | None, query: Query, *, as_json: bool) -> None:
    home = Home()
    if name is not None and not home.has_identity(name):
        raise Failure(f"There is no key for {name} here; check --name.")
    own = home.keys() if name is None else {home.identity(name).key}
    rivals = Library(home, on_all_cores).record(own, query)
    for rival in rivals:
        won, lost, tied, claimed = (
            rival.results[key] for key in ("won", "lost", "tied", "claimed")
        )
        if as_json:
            emit(
                "record",
                name=rival.name,
                key=rival.key or None,
                won=won,
                lost=lost,
                tied=tied,
                claimed=claimed,
                witnessed=rival.witnessed,
                new_key=rival.new_key,
            )
            continue
        words = f" ({fingerprint(bytes.fromhex(rival.key))})" if rival.key else ""
        unsure = f" ({rival.witnessed} of these only witnessed)" if rival.witnessed else ""
        unsure += f", and {claimed} only claimed" if claimed else ""
        say(f"{rival.name}{words}: won {won}, lost {lost}, tied {tied}{unsure}")
        if rival.new_key:
            say(f"  Warning: you met {rival.name} earlier with another key.")
    if not (rivals or as_json):
        say("You have finished no such game yet.")


def import_files(files: Sequence[str]) -> None:
    home, refused = Home(), 0
    for file in files:
        try:
            say(f"{file} is kept as {import_replay(home, Path(file)).stem[:12]}.")
        except (HomeError, OSError) as error:
            explain(error).show()
            refused += 1
    if refused:
        raise SystemExit(2)


def rebuild() -> None:
    say(f"{len(Library(Home(), on_all_cores, rebuild=True).search(Query()))} games are indexed.")
