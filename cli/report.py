"""What `verify` says, for a player who knows no cryptography."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Final

from dragonraid.engine.events import count
from dragonraid.p2p import Charter, Ending, Incident, fingerprint
from dragonraid.p2p.protocol.charter import game_of
from dragonraid.replays import Verdict

from .text import ordinal

_ENDINGS: Final = {
    Ending.PLAYED: "It was played to the end.",
    Ending.FOUL: "A foul ended it.",
    Ending.TIMEOUT: "A timeout ended it, which a majority or the organiser witnessed.",
    Ending.CLAIMED_TIMEOUT: "A timeout ended it, which rests on its claimant's word alone.",
    Ending.LEFT: "It ended when a player gave up.",
    Ending.DESYNC: "It stopped because the players' programs disagreed.",
    None: "The file stops before the end.",
}
MEANING: Final = (
    "This proves that each card came from a deck that its shufflers mixed unseen, that every move "
    "was legal, and that no play has been changed since. If even one shuffler was honest, nobody "
    "chose a card or a roll.",
    "It does not prove who holds the keys (compare the words with the players'), that nobody "
    "showed their hand to another, or who was to blame for a timeout.",
)


def headline(path: Path, verdict: Verdict) -> str:
    if not verdict.valid:
        return f"{path} is NOT VALID. Entry {verdict.entry} is bad: {verdict.reason}"
    if verdict.unconfirmed:
        return f"{path} is valid and finished, but too few of its players confirm the result."
    if verdict.finished:
        return f"{path} is valid and finished."
    return f"{path} is unfinished: it is valid as far as it goes, and proves no result."


def details(verdict: Verdict) -> Iterator[str]:
    if (charter := verdict.charter) is None:
        return
    players, result = charter.players, verdict.result
    ending = _ENDINGS[verdict.ending] if verdict.valid else "This much comes before the bad entry."
    yield f"{game_of(charter.terms).title}, round {verdict.rounds}. {ending}"
    seating = verdict.seating or range(len(players))
    for seat in sorted(range(len(seating)), key=lambda seat: result.places[seat] if result else 0):
        player = players[seating[seat]]
        place = f"{ordinal(result.places[seat])}, with {result.scores[seat]}: " if result else ""
        runner = "" if player.runner is None else f" ({_name(charter, player.runner)}'s bot)"
        yield f"  {place}{player.name}{runner}, key {fingerprint(player.key)}"
    for shufflers, group in groupby(enumerate(verdict.decks, 1), lambda deck: deck[1]):
        first, *later = (number for number, _ in group)
        decks = f"Decks {first} to {later[-1]} were each" if later else f"Deck {first} was"
        yield f"{decks} shuffled by {_names(charter, shufflers, ', then ')}."
    yield (
        f"Checked: {verdict.entries} signed entries, with {count(verdict.proofs, 'proof')} "
        f"({verdict.shuffles} of shuffles), {count(verdict.rolls, 'roll')} and "
        f"{count(verdict.moves, 'move')}."
    )
    for incident in verdict.incidents:
        yield from _incident(charter, incident)
    if verdict.disclosed:
        yield f"Cards disclosed, with proof, by {_names(charter, verdict.disclosed)}."
    if verdict.unsigned:
        yield f"Not countersigned by {_names(charter, verdict.unsigned)}, which voids nothing."
    if verdict.unconfirmed:
        yield "Those who have not confirmed it are a majority, and may have witnessed a timeout."
    yield f"Everyone's copy of this game should end in {verdict.head.hex()}."


def _incident(charter: Charter, incident: Incident) -> Iterator[str]:
    name, foul = _name(charter, incident.player), incident.kind is Ending.FOUL
    yield f"{'Foul at entry' if foul else 'Entry'} {incident.entry}: {name} {incident.reason}."
    for record in incident.evidence:
        digest = sha256(record.body).hexdigest()[:16]
        yield f"  Evidence: {len(record.body)} bytes signed with {name}'s key (SHA-256 {digest})."
    if foul and not incident.evidence:
        yield "  Evidence: their own signed move, and the cards that were then opened with proof."


def _name(charter: Charter, player: int) -> str:
    return charter.players[player].name if player < len(charter.players) else "the organiser"


def _names(charter: Charter, players: Sequence[int], separator: str = ", ") -> str:
    return separator.join(_name(charter, player) for player in players)
