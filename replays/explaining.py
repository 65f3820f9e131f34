"""Explaining how one round was dealt, entry by entry, to somebody who knows no cryptography."""

from collections.abc import Iterator
from pathlib import Path

from dragonraid.engine import EVERYONE, Show
from dragonraid.engine.events import GameEvent, count
from dragonraid.p2p import Record, Table
from dragonraid.p2p.protocol import entries as e
from dragonraid.p2p.protocol.stages import Revealing, Sharing

from .format import read_records


def explain(path: Path, round: int) -> Iterator[str]:
    """Yield the lines that explain a round of a valid replay, or none if it has no such round."""
    records = read_records(path)
    table = Table(next(records), trusting=True)
    shuffles: dict[int, list[str]] = {}
    play: list[str] = []
    decks: dict[int, None] = {}
    for record in records:
        state, next_deal = table.state, table.next_deal_number
        now, entry = state.round if state else 0, e.ENTRIES.decode(record.body)
        if now > round:
            break
        line = (
            f"Entry {table.length}: {_describe(table, record, entry)}"
            if isinstance(entry, e.Link)
            else ""
        )
        aside = isinstance(entry, e.Link) and entry.parent != table.head
        if aside and next_deal:
            shuffles.setdefault(next_deal, []).append(line)
        elif now == round and line:
            decks[table.deal_number] = None
            play.append(line)
        shown = isinstance(entry, e.Link) and isinstance(entry.act, e.Shared | e.Revealed)
        news = table.accept(record)
        if now == round and shown:
            names = [table.charter.players[player].name for player in table.seating]
            play += (f"    {each.words(names)}" for each in news if isinstance(each, GameEvent))
    for number in filter(shuffles.__contains__, decks):
        yield f"Deck {number} is locked and shuffled. From here on nobody can change a card."
        yield from (f"  {line}" for line in shuffles[number])
    if play:
        yield f"Round {round} is dealt and played. A card is read only once every lock is off it."
        yield from (f"  {line}" for line in play)


def _describe(table: Table, record: Record, link: e.Link) -> str:
    player = record.signers[0]
    name = table.charter.players[player].name
    match link.act:
        case e.DealKey(proved):
            lock = proved.key.encode().hex()[2:10]
            return f"{name} commits to a new lock, {lock}, and proves that they have its key."
        case e.Shuffled(piles):
            cards = count(sum(len(pile.cards) for pile in piles), "card")
            return f"{name} shuffles {cards} face down, and proves that they are the same cards."
        case e.Shared() if isinstance(stage := table.main.stage, Sharing):
            cards = count(len(stage.cards[player]), "card")
            return f"{name} takes their lock off {cards}{_readers(table, player)}, with proof."
        case e.Relocked(cards_back):
            return f"{name} puts {count(len(cards_back), 'card')} under all the locks, with proof."
        case e.Committed(commitment):
            return f"{name} seals a secret number for the next roll, as {commitment.hex()[:8]}."
        case e.Revealed(value, commitment) if isinstance(stage := table.main.stage, Revealing):
            seal = stage.commitments[player].digest.hex()[:8]
            return (
                f"{name} reveals their number, {value.hex()[:8]}, which they sealed earlier as "
                f"{seal}, and seals their next as {commitment.hex()[:8]}."
            )
        case e.Moved(text, opened):
            proof = f", opening {count(len(opened), 'card')} with proof" if opened else ""
            return f"{name} plays '{text}'{proof}."
    return ""


def _readers(table: Table, player: int) -> str:
    step, seating = table.state and table.state.step, table.seating
    if not isinstance(step, Show) or player not in table.playing():
        return ""
    names = (
        "everyone" if seer == EVERYONE else table.charter.players[seating[seer]].name
        for seer, _ in step.groups
        if seer == EVERYONE or seating[seer] != player
    )
    return f" for {', '.join(dict.fromkeys(names))}"
