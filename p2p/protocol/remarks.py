"""What players say beside the chain."""

from collections import Counter
from collections.abc import Collection
from typing import Final

from ..crypto.group import G, public_sum
from .dealer import Dealer
from .entries import Accept, Adjourn, Chat, Countersign, Disclosure, Remark
from .errors import Stale

MAX_REMARKS: Final = 2000  # For each player, so that talk adds at most 2.6 MB to a replay.


class Remarks:
    def __init__(self) -> None:
        self.numbers: dict[int, int] = {}
        """Each player's latest."""
        self._made: Counter[int] = Counter()
        self.countersigned: set[int] = set()
        """Those who have signed the last head."""
        self.accepted: set[int] = set()
        """Those who have accepted the end by their own choice."""
        self.partings: dict[int, bytes] = {}
        """The head at which each person went out of a game that went on, until they sign it."""
        self.disclosed: dict[tuple[int, int], int] = {}
        """The secret card key of a player for a deal."""
        self.adjourning: set[int] = set()
        self.adjournments = 0
        """How often everyone has agreed to stop for the day."""

    def add(
        self, player: int, remark: Remark, dealer: Dealer, head: bytes, voters: Collection[int]
    ) -> None:
        """Raises `Stale`, and then changes nothing."""
        if remark.number <= self.numbers.get(player, 0):
            raise Stale("It repeats an earlier remark's number.")
        if isinstance(remark.content, Chat | Adjourn) and self._made[player] >= MAX_REMARKS:
            raise Stale(f"Its signer has made {MAX_REMARKS} remarks already.")
        match remark.content:
            case Countersign(signed) if signed == self.partings.get(player):
                del self.partings[player]
            case Countersign(signed):
                if dealer.result is None or signed != head or player in self.countersigned:
                    raise Stale("It countersigns something other than this game's end, or twice.")
                self.countersigned.add(player)
            case Accept(signed):
                if dealer.result is None or signed != head or player in self.accepted:
                    raise Stale("It accepts something other than this game's end, or twice.")
                self.accepted.add(player)
            case Disclosure(deal, secret):
                key = dealer.deal_keys.get(deal, {}).get(player)
                if dealer.result is None or public_sum([(secret, G)]) != key:
                    raise Stale("It discloses a key before the end, or one that was not used.")
                if (player, deal) in self.disclosed:
                    raise Stale("It discloses a key for the second time.")
                self.disclosed[player, deal] = secret
            case Adjourn(agreed):
                if dealer.result is not None or player not in voters:
                    raise Stale("It is a vote to adjourn from somebody who has none.")
                (self.adjourning.add if agreed else self.adjourning.discard)(player)
                if self.adjourning.issuperset(voters):
                    self.adjourning.clear()
                    self.adjournments += 1
        self.numbers[player] = remark.number
        self._made[player] += 1
