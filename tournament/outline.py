"""An event as people read it. The terminal and the exported page both draw this `Outline`."""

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
    """What is shown beside the name, such as `100→164` or `absent`."""
    through: bool


@dataclass(frozen=True, slots=True)
class BracketBox:
    """One table or bye in the bracket."""

    number: int
    state: str
    seats: tuple[BracketLine, ...]


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    stages: tuple[tuple[int, tuple[BracketBox, ...]], ...]


@dataclass(frozen=True, slots=True)
class StandingsRow:
    place: int | None
    """It is None before the event starts."""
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
    rows: tuple[StandingsRow, ...]
    acts: tuple[str, ...]
    """A sentence for each thing that the organiser decided, as opposed to the cards."""
    ended: bool
    unproved: tuple[str, ...] = ()
    """A sentence for each table whose replay is known not to prove its result."""


def outline(event: Event) -> Outline:
    state, plan = event.state, event.plan
    sections: dict[str, dict[int, list[BracketBox]]] = {}
    for table in (table for stage in state.contest.stages for table in stage):
        by_stage = sections.setdefault(table.section, {})
        by_stage.setdefault(table.stage, []).append(_box(event, table))
    drawn = (
        Section(name, tuple((stage, tuple(boxes)) for stage, boxes in stages.items()))
        for name, stages in sections.items()
    )
    about = f"{plan.game.title}, {plan.format}, {count(len(state.entrants), 'entrant')}"
    new_keys = {
        minute.action.entrant: number
        for number, minute in enumerate(event.minutes)
        if isinstance(minute.action, m.CheckedIn) and minute.action.replaces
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
    if not state.contest.stages:
        present = sum(entrant.checked_in for entrant in state.entrants)
        stage = "Seeding" if state.closed else f"{present} of {len(state.entrants)} checked in"
    else:
        unfinished = count(len(state.unfinished), "table")
        stage = f"Stage {len(state.contest.stages)}: {unfinished} to finish"
    return f"Paused. {stage}" if state.paused else stage


def _box(event: Event, table: EventTable) -> BracketBox:
    rests = table.bye and table.section.startswith(("Group", "Round robin"))
    through = [] if rests else table.qualifiers()[0]

    def seat(entrant: int) -> BracketLine:
        figures = str(table.starts[entrant] or "")
        if entrant in table.absent:
            figures = "absent"
        elif table.head and figures:
            figures += f"→{table.ends[entrant]}"
        return BracketLine(event.state.entrants[entrant].name, figures, entrant in through)

    return BracketBox(table.number, _state_of(event, table), tuple(map(seat, table.entrants)))


def _state_of(event: Event, table: EventTable) -> str:
    if table.places is None:
        return "playing" if table.game else "calling"
    if table.bye:
        return "bye"
    if table.corrected:
        return "corrected"
    if not table.head:
        return "walkover"
    graded = event.grades.get(table.number)
    return graded.grade.value if graded and graded.grade is not Grade.PROVED else ""


def _rows(event: Event) -> Iterator[StandingsRow]:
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
            **{f"table {table.number} only claimed": number in table.present for table in claimed},
        }
        yield StandingsRow(
            row.place if row else None,
            entrant.name,
            row.points if row else None,
            row.army if row and state.contest.army else None,
            fingerprint(entrant.key) if entrant.key and not entrant.level else "",
            ", ".join(note for note, applies in notes.items() if applies),
        )


def _acts(event: Event, minute: int, new_keys: Mapping[int, int]) -> Iterator[str]:
    """`new_keys` gives the number of the last minute that replaced each entrant's key."""
    action, entrants = event.minutes[minute].action, event.state.entrants

    def kept_key(entrant: int) -> bool:
        """A key that was replaced after this minute may have been the organiser's own."""
        return new_keys.get(entrant, 0) < minute

    def names(*numbers: int) -> str:
        return ", ".join(entrants[number].name for number in numbers)

    match action:
        case m.CheckedIn() | m.UnsignedCheckIn():
            if action.replaces:
                yield f"{names(action.entrant)} has a new key: {fingerprint(action.key)}."
            if action.own:
                yield f"{names(action.entrant)} plays with a key of the organiser's."
        case m.Seeded() | m.UnsignedSeeding() if event.plan.seeding == "draw":
            parts = tuple(n for n, value in enumerate(action.values) if value and kept_key(n))
            persons = (n for n in range(len(action.values)) if not entrants[n].level)
            left_out = [n for n in persons if n not in parts]
            if not parts:
                yield "The seeds were drawn by the organiser alone."
            elif isinstance(action, m.Seeded):
                yield f"The seeds were drawn by the organiser and {count(len(parts), 'entrant')}."
            else:
                yield (
                    f"The organiser says that {count(len(parts), 'entrant')} took part in the "
                    "draw, which minutes of version 1 cannot prove."
                )
            if left_out:
                yield (
                    f"The draw has no part from {names(*left_out)}. By leaving parts out, an "
                    "organiser can choose among seedings."
                )
        case m.Absent(table, absent):
            yield f"Table {table}: {names(*absent)} did not come in time."
        case m.TableResult(table):
            if action.last_round:
                yield f"Table {table}: the last round was called."
            for each in action.timed_out:
                yield f"Table {table}: {names(each)} was timed out."
        case m.Voided(table, entrant):
            yield f"Table {table}: void, as {names(entrant)}'s program fell out of step."
        case m.Corrected(table, order, reason):
            why = f" ({reason})" if reason else ""
            yield f"Table {table}: corrected, to put first {names(*order)}{why}."
        case m.Left(entrant, disqualified, reason):
            how = "disqualified" if disqualified else "withdrawn"
            why = f', who says: "{reason}"' if reason else ""
            yield f"{names(entrant)} is {how} by the organiser{why}."
        case m.Withdrew(entrant) if kept_key(entrant):
            yield f"{names(entrant)} is withdrawn (at their own wish)."
        case m.Withdrew(entrant):
            yield f"{names(entrant)} is withdrawn by a key that the organiser then replaced."
        case m.Paused(paused):
            yield "The event was paused." if paused else "The event went on."
