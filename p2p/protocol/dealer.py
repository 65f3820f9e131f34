"""The dealer that nobody has to trust: it serves a game's steps out of the players' acts."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from dragonraid.engine import (
    EVERYONE,
    Deal,
    Decide,
    FalseClaim,
    Mix,
    Over,
    Roll,
    Show,
    Shuffle,
    State,
)
from dragonraid.engine.cards import Card, Seat
from dragonraid.engine.events import GameEvent

from ..crypto.elgamal import Cipher
from ..crypto.group import Point
from ..crypto.hashing import digest
from .chain import Chain, Script, gather
from .charter import game_of, rules_of
from .deck import Deck
from .entries import Charter
from .stages import (
    Commitment,
    Committing,
    Deciding,
    Keying,
    Piles,
    Relocking,
    Revealing,
    Sharing,
    Shuffling,
    Stage,
)


class Preparation:
    """A deal's side chain: fresh keys, then each holder's shuffle."""

    def __init__(self, game: bytes, number: int, holders: Sequence[int], deal: Deal) -> None:
        self.purpose = (number, tuple(holders), deal.piles)
        piles = (digest("faces", *pile) for pile in deal.piles)
        self.root = digest("deal", game, number, bytes(holders), *piles)
        self.deck = Deck(number, self.root)
        self.chain = Chain(game, self.root, self._prepare(tuple(holders), deal))

    @property
    def ready(self) -> bool:
        return not self.chain.stage.due

    def _prepare(self, holders: tuple[int, ...], deal: Deal) -> Script[None]:
        deck = self.deck
        deck.keys = yield from gather(Keying(holders, self.root))
        piles = tuple(tuple(map(deck.face_up, pile)) for pile in deal.piles)
        for pile in (yield from _shuffle_in_turn(deck, piles)):
            start = len(deck.cards)
            deck.put(range(start, start + len(pile)), pile, holders)


class Dealer:
    """It is the same on every peer, and knows only what is public."""

    def __init__(self, charter: Charter, game_id: bytes) -> None:
        self._charter, self._game_id = charter, game_id
        self.game = game_of(charter.terms)
        self.state: State | None = None
        """None until the players are seated."""
        self.seating: tuple[int, ...] = ()
        """The player at each seat."""
        self.deck = Deck()
        self.preparation: Preparation | None = None
        self.forfeited: set[int] = set()
        self.deal_keys: dict[int, dict[int, Point]] = {}
        self.served: Counter[str] = Counter()
        self.events: list[GameEvent | FalseClaim] = []
        self.last_roll: tuple[tuple[int, int], ...] = ()
        """Each bound, with the number that came."""
        self._commitments: dict[int, Commitment] = {}
        self.last_deal: Deal | None = None
        self.last_round = False

    @property
    def result(self) -> Over | None:
        return self.state.step if self.state and isinstance(self.state.step, Over) else None

    def playing(self) -> list[int]:
        if self.state is None:
            return [p for p in range(len(self._charter.players)) if p not in self.forfeited]
        return sorted({self.seating[seat] for seat in self.state.playing()})

    def active(self) -> set[int]:
        """Those who are playing, or have left with their key still on the cards."""
        return {*self.playing(), *self.deck.keys}

    def seats_of(self, players: Iterable[int]) -> list[Seat]:
        wanted = set(players)
        return [seat for seat, player in enumerate(self.seating) if player in wanted]

    def forfeit(self, players: Collection[int]) -> None:
        """The script must be started again afterwards."""
        leavers = self.active().intersection(players)
        self.forfeited.update(players)
        self._remove(leavers)

    def cut_short(
        self, stage: Stage[Any], arrived: Mapping[int, Any], leavers: Collection[int]
    ) -> None:
        """Forfeit these players, although `stage` lacks the links that they owe to it.

        Shares cannot be taken back. So those that have arrived count, and the game is told of
        each card that they have unlocked. The script must be started again afterwards.
        """
        state, unlocked = self.state, list[tuple[int, Card]]()
        if state and isinstance(stage, Sharing):
            for player, shares in arrived.items():
                self.deck.strip(player, stage.cards[player], shares)
            groups = state.step.groups if isinstance(state.step, Show) else ()
            unlocked += (
                (seer, card)
                for seer, cards in groups
                for card in cards
                if self.deck.locks[card] == self._readers(seer)
            )
        if state and self.result:
            self._place_last(state, self.result, leavers)
        else:
            self.forfeited.update(leavers)
            self._remove(leavers)
        for seer, card in unlocked:
            assert state is not None
            state.cards.show([card], seer)
            if seer == EVERYONE:
                state.cards.learn({card: self.deck.read(self.deck.cards[card])})

    def call_last_round(self) -> None:
        self.last_round = True
        if self.state is not None:
            self.state.call_last_round()

    def prepare(self) -> None:
        """Keep the side chain in step with the next deal and with who will hold its keys."""
        step = self.state and self.state.step
        deal = step if isinstance(step, Deal) else self.last_deal
        if deal is None or isinstance(step, Over) or not (deal is step or deal.again):
            self.preparation = None
            return
        number, holders = self.deck.number + 1, tuple(self.playing())
        if self.preparation is None or self.preparation.purpose != (number, holders, deal.piles):
            self.preparation = Preparation(self._game_id, number, holders, deal)

    def adopt(self) -> bytes | None:
        """If the game waits for a deal that is ready, serve it and return its side chain's head.

        The script must then be started again.
        """
        state, preparation = self.state, self.preparation
        if not (state and isinstance(state.step, Deal) and preparation and preparation.ready):
            return None
        self.last_deal, self.deck, self.preparation = state.step, preparation.deck, None
        self.deal_keys[self.deck.number] = dict(self.deck.keys)
        self.served["deals"] += 1
        state.serve()
        return preparation.chain.head

    def script(self) -> Script[None]:
        """Serve steps until the game is over, waits for a deal, or has found a false claim."""
        if self.state is None:
            yield from self._seat()
        while (state := self.state) and not isinstance(state.step, Deal | Over):
            if any(isinstance(event, FalseClaim) for event in self.events):
                return
            yield from self._release_leavers()
            match state.step:
                case Decide(seat):
                    yield from self._decide(state, seat)
                case Roll(bounds):
                    state.serve(rolls=(yield from self._roll(bounds)))
                case Show(groups):
                    yield from self._show(state, groups)
                case Mix(groups):
                    yield from self._mix(state, groups)
                case Shuffle(cards):
                    yield from self._shuffle(state, cards)
        self.deck.keys = {p: key for p, key in self.deck.keys.items() if p in self.playing()}

    def _remove(self, players: Collection[int]) -> None:
        for player in players:
            self.deck.keys.pop(player, None)
        if self.state is not None:
            self.state.forfeit(self.seats_of(players))

    def _place_last(self, state: State, result: Over, leavers: Collection[int]) -> None:
        """The move for which their departure waited has ended the game, and they still forfeit."""
        last = self.seats_of(set(leavers).intersection(self.playing()))
        self.forfeited.update(leavers)
        ranks = [(seat in last, place) for seat, place in enumerate(result.places)]
        places = (1 + sum(other < rank for other in ranks) for rank in ranks)
        state.step = Over(tuple(places), result.scores) if last else result

    def _readers(self, seer: int) -> frozenset[int]:
        """The players whose keys stay on a card that is shown to `seer`."""
        return frozenset() if seer == EVERYONE else frozenset({self.seating[seer]})

    def _seat(self) -> Script[None]:
        standing = list(range(len(self._charter.players)))
        rolls = yield from self._roll(range(len(standing), 0, -1))
        order = [standing.pop(roll) for roll in rolls]
        rules = rules_of(self._charter.terms, [self._charter.players[p].start for p in order])
        self.seating = tuple(order[owner] for owner in rules.owners)
        self.state = rules.start(self.events)
        if self.last_round:
            self.state.call_last_round()
        if self.forfeited:
            self.state.forfeit(self.seats_of(self.forfeited))

    def _decide(self, state: State, seat: Seat) -> Script[None]:
        player = self.seating[seat]
        after = (yield from gather(Deciding(player, self.game, state, self.deck)))[player]
        self.events += after.events or ()
        self.state, after.events = after, self.events
        self.served["moves"] += 1

    def _roll(self, bounds: Sequence[int]) -> Script[list[int]]:
        if all(bound == 1 for bound in bounds):
            return [0] * len(bounds)
        rollers = self.playing()
        # A leaver may have seen the others' values, so after a departure all commit afresh.
        if list(self._commitments) != rollers:
            self._commitments = yield from gather(Committing(tuple(rollers)))
        reveals = yield from gather(Revealing(self._commitments))
        self._commitments = {player: commitment for player, (_, commitment) in reveals.items()}
        self.served["rolls"] += 1
        rolls = Revealing.rolls(self._game_id, reveals, bounds)
        self.last_roll = tuple(zip(bounds, rolls, strict=True))
        return rolls

    def _release_leavers(self) -> Script[None]:
        """Those who left in good order take their keys off the cards that they share."""
        deck, playing = self.deck, self.playing()
        leavers = [player for player in deck.keys if player not in playing]
        if leavers:
            shared = [card for card, locks in deck.locks.items() if len(locks) > 1]
            yield from self._strip({card: deck.locks[card] & set(leavers) for card in shared})
            for player in leavers:
                del deck.keys[player]

    def _show(self, state: State, groups: Sequence[tuple[int, Sequence[Card]]]) -> Script[None]:
        readers = {card: self._readers(seer) for seer, cards in groups for card in cards}
        locks = self.deck.locks
        yield from self._relock(c for c, who in readers.items() if who and not who <= locks[c])
        yield from self._strip({card: locks[card] - who for card, who in readers.items()})
        public = (card for card, who in readers.items() if not who)
        state.serve({card: self.deck.read(self.deck.cards[card]) for card in public})

    def _mix(self, state: State, groups: Sequence[tuple[Seat, Sequence[Card]]]) -> Script[None]:
        deck = self.deck
        piles: dict[int, list[Sequence[Card]]] = {}
        for seat, cards in groups:
            self._notice_public(state, cards)
            player = self.seating[seat]
            if len(cards) > 1:
                piles.setdefault(player, []).append(cards)
            else:
                deck.put(cards, _locked(deck.ciphers(cards), deck.keys[player]), [player])
        work = {p: (deck.keys[p], tuple(map(deck.ciphers, own))) for p, own in piles.items()}
        for player, mixed in (yield from gather(Shuffling(work))).items():
            for cards, ciphers in zip(piles[player], mixed, strict=True):
                deck.put(cards, ciphers, [player])
        state.serve()

    def _shuffle(self, state: State, cards: Sequence[Card]) -> Script[None]:
        self._notice_public(state, cards)
        yield from self._relock(cards)
        [pile] = yield from _shuffle_in_turn(self.deck, (self.deck.ciphers(cards),))
        self.deck.put(cards, pile, self.deck.keys)
        state.serve()

    def _notice_public(self, state: State, cards: Iterable[Card]) -> None:
        """Cards that moves have opened, or that the game has made, are under no key."""
        self.deck.turn_up({c: state.cards.face(c) for c in cards if state.cards.is_public(c)})

    def _strip(self, keys: dict[Card, frozenset[int]]) -> Script[None]:
        stage = Sharing(self.deck, self._by_player(keys))
        for player, shares in (yield from gather(stage)).items():
            self.deck.strip(player, stage.cards[player], shares)

    def _relock(self, cards: Iterable[Card]) -> Script[None]:
        deck = self.deck
        held = {card: deck.locks[card] for card in cards if deck.locks[card] != deck.keys.keys()}
        stage = Relocking(deck, self._by_player(held))
        for player, ciphers in (yield from gather(stage)).items():
            deck.put(stage.cards[player], ciphers, deck.keys)

    def _by_player(self, keys: dict[Card, frozenset[int]]) -> dict[int, list[Card]]:
        cards: dict[int, list[Card]] = {}
        for card in sorted(keys):
            for player in sorted(keys[card]):
                assert player in self.deck.keys, "the game needs a card that a forfeit has locked"
                cards.setdefault(player, []).append(card)
        return cards


def _shuffle_in_turn(deck: Deck, piles: Piles) -> Script[Piles]:
    """Every key holder shuffles each pile that has more than one card."""
    large = tuple(pile for pile in piles if len(pile) > 1)
    for player in deck.keys if large else ():
        large = (yield from gather(Shuffling({player: (deck.joint_key, large)})))[player]
    shuffled = iter(large)
    return tuple(
        next(shuffled) if len(pile) > 1 else _locked(pile, deck.joint_key) for pile in piles
    )


def _locked(pile: Sequence[Cipher], key: Point) -> tuple[Cipher, ...]:
    """A pile too small to shuffle is masked with r = 1 if it is not, and opened like any other."""
    return tuple(card if card.mask else card.remasked(key, 1) for card in pile)
