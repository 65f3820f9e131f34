"""Remarks are entries that never move the head, such as chat, votes and countersignatures."""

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
        """This holds the number of each player's latest remark."""
        self._made: Counter[int] = Counter()
        self.countersigned: set[int] = set()
        """These signers have confirmed the game's last head."""
        self.accepted: set[int] = set()
        """These persons have chosen to accept the game's end."""
        self.unsigned_exits: dict[int, bytes] = {}
        """Each of these persons went out at this head, and has not countersigned it yet."""
        self.disclosed: dict[tuple[int, int], int] = {}
        """This holds each published card key, by player and deal."""
        self.adjourning: set[int] = set()
        self.adjournments = 0
        """This counts how often everyone has agreed to stop for the day."""

    def add(
        self, player: int, remark: Remark, dealer: Dealer, head: bytes, voters: Collection[int]
    ) -> None:
        """Take in a remark, or raise `Stale` and change nothing."""
        if remark.number <= self.numbers.get(player, 0):
            raise Stale("It repeats an earlier remark's number.")
        if isinstance(remark.content, Chat | Adjourn) and self._made[player] >= MAX_REMARKS:
            raise Stale(f"Its signer has made {MAX_REMARKS} remarks already.")
        match remark.content:
            case Countersign(signed) if signed == self.unsigned_exits.get(player):
                del self.unsigned_exits[player]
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
