"""The coalition tries to decrypt the cards in the honest seat's log with all that it knows."""

from dragonraid.engine import EVERYONE, Show
from dragonraid.p2p.crypto.group import G
from dragonraid.p2p.protocol.entries import Link, Moved
from dragonraid.p2p.protocol.keyring import Keyring
from support.coalition.report import Harm


class Codebreaker:
    def __init__(self, plan, overheard, seat_secret, report):
        """`seat_secret` seeds the seat's keyring.

        It serves only to look up whether a card's share or key is among those that were overheard,
        whichever branch, stage or card it was sent for.
        """
        self._index, self._overheard, self._report = plan.index, overheard, report
        self._keyrings = {member: Keyring(plan.secret(member)) for member in plan.members}
        self._seat_keyring = Keyring(seat_secret)
        self._decrypted = {}
        self._given_away = set()
        """The masks of the cards that could be read while the seat was in the game."""

    def check(self, branch):
        table = branch.table
        deck, playing = table.deck, table.playing()
        # A seat that is left alone may have steps to finish, but nobody to hide its cards from.
        if table.ending or table.state is None or playing == [self._index]:
            return
        for card, seer in enumerate(table.state.cards.seers):
            face = seer != EVERYONE and self._decrypt(deck, card)
            if face and self._index in playing:
                self._given_away.add(deck.cards[card].mask)
            if face and self._is_hidden(branch, card):
                detail = f"card {card} of deal {deck.number} is {face}"
                self._report.find(Harm.CARD, f"{detail}, after {len(branch.records)} records")

    def _decrypt(self, deck, card):
        """The card's face, or None if the coalition cannot take the seat's key off it."""
        if (locked := deck.cards.get(card)) is None or locked in self._decrypted:
            return self._decrypted.get(locked)
        cipher, overheard = locked, self._overheard
        if self._index in deck.locks[card]:
            key = self._seat_keyring.card_key(deck.root)
            if key not in overheard.keys and cipher.share(key) not in overheard.shares:
                return None
            cipher = cipher.without(cipher.share(key))
        for member in deck.locks[card] - {self._index}:
            cipher = cipher.without(cipher.share(self._keyrings[member].card_key(deck.root)))
        self._decrypted[locked] = deck.read(cipher)
        self._report.count("the coalition decrypted a card")
        return self._decrypted[locked]

    def _is_hidden(self, branch, card):
        """Whether the rules hide this card from the coalition at the end of this log."""
        state, table = branch.table.state, branch.table
        seer, locks = state.cards.seers[card], table.deck.locks[card]
        if seer >= 0 and table.seating[seer] != self._index:
            return False
        if (mask := table.deck.cards[card].mask) == G:  # A pile of one card was never a secret.
            return False
        if self._index not in table.playing():
            # Its key no longer guards the deck, and its last move or share may have been lost.
            return seer >= 0 and locks == {self._index} and mask not in self._given_away
        if self._index not in locks and locks & table.forfeited:
            return False  # The log shows that the seat shared it, and that nobody can draw it.
        groups = state.step.groups if isinstance(state.step, Show) else ()
        showing = any(
            card in cards and (reader == EVERYONE or table.seating[reader] != self._index)
            for reader, cards in groups
        )
        return not showing and card not in self._opened_on(branch.table.head)

    def _opened_on(self, head):
        """The cards that the seat's move on this head turns face up."""
        entries = map(self._overheard.records.get, self._overheard.on(head))
        acts = (entry.act for entry in entries if isinstance(entry, Link))
        return [card for act in acts if isinstance(act, Moved) for card in act.opened]
