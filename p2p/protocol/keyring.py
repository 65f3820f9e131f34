"""One player's secrets for one game. Only this holds a face that is not public."""

from dragonraid.engine import Face, State

from ..crypto.elgamal import Cipher
from ..crypto.hashing import Coins
from .deck import Deck


class Keyring:
    """Every secret is derived from `seed`, so the seed and the log restore a seat exactly."""

    def __init__(self, seed: bytes) -> None:
        self.coins = Coins(seed)
        self._read: dict[Cipher, Face] = {}

    def card_key(self, root: bytes) -> int:
        return self.coins.fork("card key", root).scalar()

    def roll_value(self, context: bytes) -> bytes:
        return self.coins.fork("roll", context).below(2**256).to_bytes(32)

    def informed(self, state: State, deck: Deck, player: int) -> State:
        """A copy of the public state that also knows the cards shown to this player."""
        held = {
            card: deck.cards[card]
            for card, seer in enumerate(state.cards.seers)
            if seer >= 0 and deck.held_by(player, card)
        }
        self._read = {
            cipher: self._read.get(cipher) or self._unlock(cipher, deck) for cipher in held.values()
        }
        known = state.clone()
        known.cards.learn({card: self._read[cipher] for card, cipher in held.items()})
        return known

    def _unlock(self, cipher: Cipher, deck: Deck) -> Face:
        return deck.read(cipher.without(cipher.share(self.card_key(deck.root))))
