"""This module holds rule 2.2, by which the decks are shuffled and the first cards lined up."""

from collections.abc import Sequence
from typing import Final

from ...cards import EVERYONE
from ...events import who
from ...steps import Deal, Show, Step
from .cards import BLACK, COLOUR_NAMES, PACKS
from .field import FROM_HOME
from .table import GameStage, Phase, SiegeTable
from .turn import start_turn

_LINED_UP: Final = 5


class Dealing(Phase):
    stage = GameStage.DEALING

    def enter(self, table: SiegeTable) -> Step:
        return Deal(PACKS)

    def resume(self, table: SiegeTable, rolls: Sequence[int]) -> None:
        table.then(LiningUp())


class LiningUp(Phase):
    """The first five cards of each deck are turned up, one in each row from home."""

    stage = GameStage.MUSTERING

    def enter(self, table: SiegeTable) -> Step:
        return Show(((EVERYONE, tuple(card for deck in table.decks for card in deck[:_LINED_UP])),))

    def resume(self, table: SiegeTable, rolls: Sequence[int]) -> None:
        for seat, deck in enumerate(table.decks):
            faces = tuple(map(table.cards.face, deck[:_LINED_UP]))
            table.decks[seat] = deck[_LINED_UP:]
            for face, row in zip(faces, FROM_HOME[seat], strict=False):
                table.field = table.field.with_card(face, row)
            table.tell("{} is {}, and lines up {}.", who(seat), COLOUR_NAMES[seat], faces)
        start_turn(table, BLACK)
