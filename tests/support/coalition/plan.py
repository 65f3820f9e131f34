"""A plan describes the table that one seed plays at."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from random import Random

from dragonraid.engine.material import Material
from dragonraid.engine.registry import find_game
from dragonraid.p2p.protocol.charter import make_terms
from dragonraid.p2p.protocol.entries import PROTOCOL, Charter, CharterPlayer, Clocks, Terms
from support import circle

_SEEDS_PER_TABLE = defaultdict(lambda: 10, toy=25)
"""Neighbouring seeds share a charter and all secrets, so that their shuffles are proved once."""

CLOCKS = Clocks(move=4, bank=12, grace=4)  # Each idle second costs heartbeats and redials.

identity = cache(circle.identity)


def dragons_called(name):
    """A Dragon Wars set in which half of the only deck is a Dragon with this name."""
    dragons = "".join(
        f'[[dragons]]\nname = "{each}"\ncolour = "red"\ndmg = 30\nabs = 10\ndl = 5\n'
        for each in (name, "Whelp")
    )
    return str(Material(f'{dragons}[decks]\nplain = """\n20 {name}\n20 Whelp\n"""\n'))


UNREADABLE_SET = dragons_called("\uff9e!")
"""Nothing is left of that name once it is normalised, so a move that plays it does not parse."""

GAMES = {
    "toy": [(size, {"rounds": rounds}) for size in (2, 3, 3, 4) for rounds in "12"],
    "dragon-raid": [
        (2, {"rounds": "2"}),
        (3, {"rounds": "2", "arcana": "off"}),
        (3, {"rounds": "2", "army": "20"}),
        (4, {"rounds": "2", "army": "20", "arcana": "off", "dice": "1"}),
    ],
    "dragon-wars": [(size, {"dp": "30", "turns": "8"}) for size in (2, 3, 3)],
    "grindea": [(2, {})],
    "royals": [(2, {}), (2, {"tide": "together", "jokers": "off"}), (4, {})],
    "siege": [(2, {"quiet_turns": "10"})],
}
"""For each game, the numbers of players and the settings that are drawn from."""


class Role(StrEnum):
    """What the honest seat is."""

    GUEST = "a guest who has signed"
    JOINER = "a guest in the lobby"
    HOST = "the host"
    ENTRANT = "a seat of an event"


@dataclass(frozen=True)
class Plan:
    table: str
    """It seeds every secret."""
    role: Role
    index: int
    """This is the honest seat's index in the charter."""
    terms: Terms
    players: tuple[CharterPlayer, ...]
    level: str
    """The honest seat plays the moves of a bot of this level, which never makes a false claim."""

    @classmethod
    def draw(cls, game, seed):
        table = f"{game}/{seed // _SEEDS_PER_TABLE[game]}"
        random = Random(table)
        size, settings = random.choice(GAMES[game])
        [role] = random.choices(list(Role), weights=(4, 2, 2, 3))
        index = {Role.HOST: 0, Role.ENTRANT: random.randrange(size)}.get(role)
        index = random.randrange(1, size) if index is None else index
        hostile = game == "dragon-wars" and role is not Role.HOST and random.random() < 0.25
        terms = make_terms(find_game(game), size, settings, CLOCKS, UNREADABLE_SET * hostile)
        if role is Role.ENTRANT:
            terms = replace(terms, witness=identity(size).key)
        players = [CharterPlayer(identity(n).key, circle.NAMES[n], bytes(16)) for n in range(size)]
        for number in range(1, size):
            if number != index and role is not Role.HOST and random.random() < 0.5:
                runner = size if role is Role.ENTRANT else 0
                players[number] = replace(players[number], runner=runner, level="basic")
        level = "random" if game == "toy" else "basic"
        return cls(table, role, index, terms, tuple(players), level)

    @property
    def charter(self):
        return Charter(PROTOCOL, self.terms, self.players, 0)

    @property
    def forwarder(self):
        """The number of the host or the organiser."""
        return len(self.players) if self.terms.witness else 0

    @property
    def members(self):
        """The numbers under which the coalition signs."""
        signers = range(len(self.players) + bool(self.terms.witness))
        return [signer for signer in signers if signer != self.index]

    @property
    def rivals(self):
        """The coalition's persons."""
        persons = (n for n, player in enumerate(self.players) if player.runner is None)
        return [person for person in persons if person != self.index]

    def secret(self, signer):
        """The seed of a member's keyring."""
        return Random(f"{self.table}/{signer}").randbytes(32)
