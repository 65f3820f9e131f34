"""An event as people read it: an immutable picture, which the terminal and the page both draw."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dragonraid.engine.events import count
from dragonraid.p2p import Grade, fingerprint

from . import minutes as m
from .event import Event
from .tables import EventTable


@dataclass(frozen=True, slots=True)
class BracketLine:
    name: str
    figures: str
    """Such as `100→164`, or `absent`."""
    through: bool


@dataclass(frozen=True, slots=True)
class Box:
    """A table, or a bye."""

    number: int
    state: str
    seats: tuple[BracketLine, ...]


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    stages: tuple[tuple[int, tuple[Box, ...]], ...]


@dataclass(frozen=True, slots=True)
class Row:
    place: int | None
    """None before the start."""
    name: str
    points: float | None
    army: int | None
    words: str
    """The fingerprint of a person's key."""
    note: str


@dataclass(frozen=True, slots=True)
class Outline:
    name: str
    about: str
    status: str
    sections: tuple[Section, ...]
    rows: tuple[Row, ...]
    acts: tuple[str, ...]
    """Everything that the organiser decided, rather than the cards."""
    ended: bool
    unproved: tuple[str, ...] = ()
    """A sentence for each table whose replay is known not to prove its result."""


def outline(event: Event) -> Outline:
    state, plan = event.state, event.plan
    sections: dict[str, dict[int, list[Box]]] = {}
    for bout in (bout for stage in state.field.stages for bout in stage):
        sections.setdefault(bout.section, {}).setdefault(bout.stage, []).append(_box(event, bout))
    drawn = (
        Section(name, tuple((stage, tuple(boxes)) for stage, boxes in stages.items()))
        for name, stages in sections.items()
    )
    about = f"{plan.game.title}, {plan.format}, {count(len(state.entrants), 'entrant')}"
    new_keys = {
        minute.deed.entrant: number
        for number, minute in enumerate(event.minutes)
        if isinstance(minute.deed, m.CheckedIn) and minute.deed.replaces
    }
    acts = tuple(act for n in range(len(event.minutes)) for act in _acts(event, n, new_keys))
    unproved = tuple(
        graded.sentence(table)
        for table, graded in sorted(event.grades.items())
        if graded.grade is not Grade.PROVED
    )
    status = _status(event)
    if claims := len(event.claimed):
        status += f", but {count(claims, 'result')} {'is' if claims == 1 else 'are'} only claimed"
    rows = tuple(_rows(event))
    return Outline(event.name, about, status, tuple(drawn), rows, acts, state.ended, unproved)


def _status(event: Event) -> str:
    state = event.state
    if state.ended:
        first = " and ".join(state.entrants[entrant].name for entrant in state.winners())
        return f"Won by {first}" if first else "Over, with no winner"
    if not state.field.stages:
        present = sum(entrant.checked_in for entrant in state.entrants)
        stage = "Seeding" if state.closed else f"{present} of {len(state.entrants)} checked in"
    else:
        stage = (
            f"Stage {len(state.field.stages)}: {count(len(state.unfinished), 'table')} to finish"
        )
    return f"Paused. {stage}" if state.paused else stage


def _box(event: Event, bout: EventTable) -> Box:
    rests = bout.bye and bout.section.startswith(("Group", "Round robin"))
    through = [] if rests else bout.qualifiers()[0]

    def seat(entrant: int) -> BracketLine:
        figures = str(bout.starts[entrant] or "")
        if entrant in bout.absent:
            figures = "absent"
        elif bout.head and figures:
            figures += f"→{bout.ends[entrant]}"
        return BracketLine(event.state.entrants[entrant].name, figures, entrant in through)

    return Box(bout.number, _state_of(event, bout), tuple(map(seat, bout.entrants)))


def _state_of(event: Event, bout: EventTable) -> str:
    if bout.places is None:
        return "playing" if bout.game else "calling"
    if bout.bye:
        return "bye"
    if bout.corrected:
        return "corrected"
    if not bout.head:
        return "walkover"
    graded = event.grades.get(bout.number)
    return graded.grade.value if graded and graded.grade is not Grade.PROVED else ""


def _rows(event: Event) -> Iterator[Row]:
    state = event.state
    standings = {row.entrant: row for row in state.standings()}
    claimed = [state.table(number) for number in event.claimed]
    for number in standings if state.started else range(len(state.entrants)):
        entrant, row = state.entrants[number], standings.get(number)
        notes = {
            f"{entrant.level} bot": entrant.level,
            "the organiser's own": entrant.own,
            "not checked in": not entrant.checked_in,
            "disqualified" if entrant.disqualified else "withdrawn": number in state.gone,
            **{f"table {bout.number} only claimed": number in bout.present for bout in claimed},
        }
        yield Row(
            row.place if row else None,
            entrant.name,
            row.points if row else None,
            row.army if row and state.field.army else None,
            fingerprint(entrant.key) if entrant.key and not entrant.level else "",
            ", ".join(note for note, applies in notes.items() if applies),
        )


def _acts(event: Event, minute: int, new_keys: Mapping[int, int]) -> Iterator[str]:
    """`new_keys` gives the number of the last minute that replaced each entrant's key."""
    deed, entrants = event.minutes[minute].deed, event.state.entrants

    def kept_key(entrant: int) -> bool:
        """A key that was replaced after this minute may have been the organiser's own."""
        return new_keys.get(entrant, 0) < minute

    def names(numbers: tuple[int, ...]) -> str:
        return ", ".join(entrants[number].name for number in numbers)

    def because(reason: str) -> str:
        return f" ({reason})." if reason else "."

    match deed:
        case m.CheckedIn() | m.UnsignedCheckIn():
            if deed.replaces:
                yield f"{names((deed.entrant,))} has a new key: {fingerprint(deed.key)}."
            if deed.own:
                yield f"{names((deed.entrant,))} plays with a key of the organiser's."
        case m.Started() | m.UnsignedStart() if event.plan.seeding == "draw":
            parts = tuple(n for n, value in enumerate(deed.values) if value and kept_key(n))
            left_out = tuple(
                n for n in range(len(deed.values)) if n not in parts and not entrants[n].level
            )
            if not parts:
                yield "The seeds were drawn by the organiser alone."
            elif isinstance(deed, m.Started):
                yield f"The seeds were drawn by the organiser and {count(len(parts), 'entrant')}."
            else:
                yield (
                    f"The organiser says that {count(len(parts), 'entrant')} took part in the "
                    "draw, which minutes of version 1 cannot prove."
                )
            if left_out:
                yield (
                    f"The draw has no part from {names(left_out)}. By leaving parts out, an "
                    "organiser can choose among seedings."
                )
        case m.Absent(table, absent):
            yield f"Table {table}: {names(absent)} did not come in time."
        case m.Result(table):
            yield from [f"Table {table}: the last round was called."] * deed.last_round
            yield from (
                f"Table {table}: {names((each,))} was timed out." for each in deed.timed_out
            )
        case m.Voided(table, entrant):
            yield f"Table {table}: void, as {names((entrant,))}'s program fell out of step."
        case m.Corrected(table, order, reason):
            yield f"Table {table}: corrected, to put first {names(order)}{because(reason)}"
        case m.Left(entrant, disqualified, reason):
            how = "disqualified" if disqualified else "withdrawn"
            why = f', who says: "{reason}"' if reason else ""
            yield f"{names((entrant,))} is {how} by the organiser{why}."
        case m.Withdrew(entrant) if kept_key(entrant):
            yield f"{names((entrant,))} is withdrawn (at their own wish)."
        case m.Withdrew(entrant):
            yield f"{names((entrant,))} is withdrawn by a key that the organiser then replaced."
        case m.Paused(paused):
            yield "The event was paused." if paused else "The event went on."
