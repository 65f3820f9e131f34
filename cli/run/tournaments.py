"""The commands under `tournament`."""

import json
import re
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any, Final

import trio

from dragonraid.engine import Material, check_new_table
from dragonraid.engine.events import count
from dragonraid.engine.options import read_settings
from dragonraid.engine.own_bots import names_a_class, read_level
from dragonraid.engine.registry import find_game
from dragonraid.p2p import Grade, fingerprint
from dragonraid.p2p.net.awake import AwakeClock
from dragonraid.p2p.net.transport.addresses import ListenAddress
from dragonraid.p2p.protocol.entries import Clocks, Setting, Terms
from dragonraid.replays.store.home import Home
from dragonraid.tournament import Event, EventError, export
from dragonraid.tournament.host.commands import run_command
from dragonraid.tournament.host.minute_writer import MinuteWriter, create_event, more_bots
from dragonraid.tournament.host.store import Store, own_events, stored_replays
from dragonraid.tournament.minutes import Voided
from dragonraid.tournament.minutes_file import MINUTES_FILE
from dragonraid.tournament.outline import outline
from dragonraid.tournament.plan import LEAGUES, Plan
from dragonraid.tournament.ratings import Ratings
from dragonraid.tournament.results import read_grades
from dragonraid.tournament.roster import MAX_ROSTER, read_roster
from dragonraid.tournament.verify import check_tables, verify_folder

from ..boards.bracket import plain_lines
from ..system.background import on_all_cores
from ..system.files import read_text
from ..system.output import Failure, emit, say
from .organiser import OrganiserRunner
from .own_bots import load_again, load_bots, naming_again

_LARGE: Final = 16  # Above this many entrants, whole Armies drown the cards by the final.


def found_event(
    name: str,
    game_name: str,
    settings: dict[str, str],
    schedules: Mapping[str, str],
    material: Material,
    clocks: Clocks,
    roster: str | None,
    bots: Sequence[str],
    **shape: Any,
) -> Event:
    game = find_game(game_name)
    shape["carry"] = settings.pop("carry", shape["carry"]).strip().lower()
    typed = read_settings(game.options, settings)
    schedule = [
        Setting(*setting)
        for option, values in schedules.items()
        for value in values.split(",")[:256]
        for setting in read_settings(game.options, {option: value}).items()
    ]
    terms = Terms(game.name, game.version, tuple(map(Setting, typed, typed.values())), clocks)
    plan = Plan(terms=replace(terms, material=str(material)), schedule=tuple(schedule), **shape)
    plan.check()
    check_new_table(game, plan.terms.material)
    entrants = read_roster(read_text(roster, MAX_ROSTER), game) if roster else []
    if bots:
        level = read_level(bots[0], game, load_bots(bots[:1]))
        entrants += islice(more_bots((each.name for each in entrants), level), len(bots))
    # The set is written out, so that the event outlives any change to the game's own.
    terms = replace(terms, material=plan.table_terms(1, [plan.army] * 2, 1).material)
    players = plan.players or (len(entrants) if roster else 0)
    return create_event(Store(Home()), name, replace(plan, terms=terms, players=players), entrants)


def announce(event: Event) -> None:
    plan = event.plan
    say(f"{event.name}: {outline(event).about}.")
    if entrants := event.state.entrants:
        say(f"Entered: {', '.join(e.name + f' ({e.level} bot)' * bool(e.level) for e in entrants)}")
    again = naming_again(each.level for each in entrants)
    say(f"Open it with: dragonraid tournament host {shlex.quote(event.name)}{again}")
    if (
        max(plan.players, len(event.state.entrants)) > _LARGE
        and plan.army
        and plan.carry == "whole"
        and plan.format not in LEAGUES
    ):
        say(f"Above {_LARGE} entrants, Armies drown the cards; consider --set carry=scaled.")


def host(
    name: str,
    listen_address: ListenAddress | None,
    bots: Sequence[str] = (),
    *,
    plain: bool,
    as_json: bool,
) -> None:
    """Without doors it listens as it last did, so that the invite still works."""
    store = Store(Home())
    with store.holding(name):
        minute_writer, last = (
            MinuteWriter(store, name, load_again(bots)),
            store.listen_address(name) or ListenAddress(),
        )
        state = minute_writer.event.state
        for entrant in () if state.ended else state.entrants:
            if names_a_class(entrant.level):
                read_level(entrant.level, state.plan.game, minute_writer.own_bots)
        listen_address = (
            last
            if listen_address is None
            else replace(listen_address, port=listen_address.port or last.port)
        )
        trio.run(
            OrganiserRunner(minute_writer, plain=plain, as_json=as_json).run,
            listen_address,
            clock=AwakeClock(),
        )
    _show(store, minute_writer.event, as_json=as_json)
    if not minute_writer.event.state.ended:
        raise Failure("The event is unfinished; the same command takes it up again.", 1)


def order(name: str, words: Sequence[str]) -> None:
    store = Store(Home())
    with store.holding(name):
        verb, *rest = " ".join(words).split() or [""]
        minute_writer = MinuteWriter(store, name, load_bots(rest if verb.lower() == "bots" else ()))
        run_command(" ".join(words), minute_writer)
        minute_writer.save()
    say(f"{outline(minute_writer.event).status}.")


def show(name: str, *, as_json: bool) -> None:
    store = Store(Home())
    _show(store, store.load(name), as_json=as_json)


def list_events(*, as_json: bool) -> None:
    store = Store(Home())
    for told in map(outline, own_events(store)):
        if as_json:
            emit("listed", name=told.name, status=told.status, finished=told.ended)
        else:
            say(f"{told.name}: {told.about}. {told.status}.")


def ratings(game_name: str, *, as_json: bool) -> None:
    store = Store(Home())
    rated = Ratings(own_events(store), find_game(game_name).name).players
    for known_as, each in sorted(rated.items(), key=lambda item: -item[1].rating):
        words = fingerprint(known_as) if isinstance(known_as, bytes) else ""
        if as_json:
            emit("rating", name=each.name, rating=each.rating, games=each.games, fingerprint=words)
        else:
            say(f"{each.rating:>5} after {each.games:>3} games  {each.name}  {words}")


def export_event(name: str, format: str, out: str | None) -> None:
    store = Store(Home())
    event = store.load(name)
    locate = stored_replays(store, event)
    read_grades(event, locate)
    if format == "html":
        folder = Path(out or "-".join(re.findall(r"\w+", event.name.lower())) or "event")
        export.write_folder(event, locate, folder)
        say(f"Open {folder / 'index.html'}. Anyone can run: dragonraid tournament verify {folder}")
        return
    text = (
        export.standings_csv(event)
        if format == "csv"
        else json.dumps(export.summary(event, locate), indent=1) + "\n"
    )
    if out:
        Path(out).write_bytes(text.encode())
    elif sys.stdout.isatty():
        for line in text.splitlines():
            say(line)
    else:
        sys.stdout.buffer.write(text.encode())


def verify(name: str, *, as_json: bool) -> None:
    """An exported folder, or else an event of this organiser's."""
    exported = (Path(name) / MINUTES_FILE).exists() or (Path(name) / "event.json").exists()
    store = None if exported else Store(Home())
    event = store and store.load(name)
    try:
        if store and event:
            check_tables(event, stored_replays(store, event), on_all_cores)
        else:
            event = verify_folder(Path(name), on_all_cores)
    except EventError as error:
        if as_json:
            emit("verdict", valid=False, finished=False, reason=str(error))
        raise Failure(f"{name} is NOT VALID. {error}", 1) from None
    _emit_verdict(event) if as_json else _say_verdict(event)
    if not event.state.ended:
        raise Failure("The event is unfinished.", 1)
    if event.claimed:
        raise Failure("A result is only claimed; ask that table's players for their copies.", 3)


def _emit_verdict(event: Event) -> None:
    names = [entrant.name for entrant in event.state.entrants]
    voided = (each.action for each in event.minutes if isinstance(each.action, Voided))
    emit(
        "verdict",
        valid=True,
        finished=event.state.ended,
        version=event.founded.version,
        replays=len(event.grades),
        head=event.head.hex(),
        organiser=fingerprint(event.founded.organiser),
        acts=outline(event).acts,
        grade=_weakest_grade(event),
        unconfirmed=bool(event.claimed),
        unproved=[
            {"table": table, **asdict(graded)}
            for table, graded in sorted(event.grades.items())
            if graded.grade is not Grade.PROVED
        ],
        voided=[{"table": action.table, "name": names[action.entrant]} for action in voided],
    )


def _weakest_grade(event: Event) -> Grade | None:
    found = {graded.grade for graded in event.grades.values()}
    return next((g for g in (Grade.CLAIMED, Grade.WITNESSED, Grade.PROVED) if g in found), None)


def _say_verdict(event: Event) -> None:
    told = outline(event)
    say(f"{told.name} is valid{'' if told.ended else ' so far'}. {told.status}.")
    minutes = f"{len(event.records)} signed minutes"
    say(f"It all follows from {minutes} and {count(len(event.grades), 'replay')}.")
    if told.unproved:
        say("These results are not proved:")
        for sentence in told.unproved:
            say(f"  {sentence}")
    elif event.grades:
        say("The result of each of those games is proved.")
    key = f"The event's key is {fingerprint(event.founded.organiser)}."
    if told.acts:
        say(f"{key} Its organiser decided:")
        for act in told.acts:
            say(f"  {act}")
    elif told.unproved:
        say(f"{key} Its organiser decided that those results count.")
    else:
        say(f"{key} Its organiser decided nothing but who entered, and the seeding.")


def _show(store: Store, event: Event, *, as_json: bool) -> None:
    locate = stored_replays(store, event)
    read_grades(event, locate)
    if as_json:
        return emit("tournament", **export.summary(event, locate))
    for line in plain_lines(outline(event), shutil.get_terminal_size((120, 24)).columns):
        say(line)
