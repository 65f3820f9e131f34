"""The hidden cards that a replay's reader may see: their own, and any that were disclosed."""

from collections.abc import Iterable, Iterator

from dragonraid.engine.cards import Card, Face
from dragonraid.p2p import Charter, Record, Table
from dragonraid.p2p.crypto.group import G, secret_times
from dragonraid.p2p.net.local_players import keyring_seed
from dragonraid.p2p.protocol.entries import Disclosure
from dragonraid.p2p.protocol.keyring import Keyring, Reader

from .stepping import remarks_in


def disclosures(records: Iterable[Record]) -> Iterator[tuple[int, Disclosure]]:
    """Yield each disclosure in the records with its signer, without checking either."""
    said = ((signer, remark.content) for _, signer, remark in remarks_in(records))
    return ((signer, content) for signer, content in said if isinstance(content, Disclosure))


class KnownCards:
    def __init__(
        self,
        charter: Charter,
        seeds: Iterable[bytes],
        disclosed: Iterable[tuple[int, Disclosure]] = (),
    ) -> None:
        """`seeds` come from the reader's own `SeatSecret`s. They open no bot's cards."""
        persons = [(n, each.key) for n, each in enumerate(charter.players) if each.runner is None]
        self._keyrings = [
            (n, Keyring(keyring_seed(seed, key))) for seed in seeds for n, key in persons
        ]
        self._disclosed = {(player, each.deal): each.secret for player, each in disclosed}
        self._root, self._secrets = b"", dict[int, int]()
        self._readers = [Reader() for _ in charter.players]
        self.own: set[int] = set()
        """These players have been found to fit one of the seeds."""

    def faces(self, table: Table) -> dict[int, dict[Card, Face]]:
        """Return the faces that each player knows. A secret must fit the key that they proved."""
        root, number = table.deal_root, table.deal_number
        if table.state is None:
            return {}
        if root != self._root:
            keys = table.deal_keys[number]
            own = [(player, ring.card_key(root)) for player, ring in self._keyrings]
            shown = [(p, self._disclosed.get((p, number), 0)) for p in keys]
            fitting = [(p, x) for p, x in (*own, *shown) if x and secret_times(x, G) == keys.get(p)]
            self._root, self._secrets = root, dict(fitting)
            self.own.update(player for player, secret in own if (player, secret) in fitting)
        return {p: table.read_cards(self._readers[p], p, x) for p, x in self._secrets.items()}
