"""This module holds the options in section 10 of the rules. Most are the original's house rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Final

from ...card_sets import CHOOSE
from ...contract import Setup
from ...errors import SetupError
from ...material import MAX_DECKS, Material
from ...options import Option, read_settings
from .decks import READY, DeckList, Limits, custom_decks

PLAYER_COUNTS: Final = (2, 4)


class Decks(StrEnum):
    SPLIT = "split"
    DRAFT = "draft"
    CUSTOM = "custom"


class Tide(StrEnum):
    """This says how far supports must turn the tide, which means changing who falls in a fight."""

    TOGETHER = "together"
    EACH = "each"
    FREE = "free"


_SWITCH: Final = ("on", "off")
_GENERAL: Final = (
    Option("decks", "split", "how the decks are made", tuple(map(str, Decks))),
    Option("jokers", "on", "the decks have jokers", _SWITCH),
    Option("tide", "together", "how supports must turn a fight", tuple(map(str, Tide))),
    Option("supports_score", "off", "supports count in the score", _SWITCH),
    Option("coloured_resources", "off", "a card is paid for in its own colour", _SWITCH),
)
_LIMITS: Final = (
    Option("deck_size", str(Limits().size), "cards in a custom deck", numbers=range(10, 53)),
    Option("rank_limit", str(Limits().per_rank), "most of one rank in it", numbers=range(1, 9)),
)
_PICKS: Final = tuple(
    Option(
        f"deck{seat}",
        CHOOSE,
        f"seat {seat}'s custom deck",
        (CHOOSE, *READY),
        range(1, len(READY) + MAX_DECKS + 1),
    )
    for seat in range(1, max(PLAYER_COUNTS) + 1)
)
OPTIONS: Final = _GENERAL + _LIMITS + _PICKS


@dataclass(frozen=True, slots=True)
class Options:
    players: int
    decks: Decks
    jokers: bool
    tide: Tide
    supports_score: bool
    coloured_resources: bool
    limits: Limits
    lists: tuple[DeckList, ...]
    """Players choose from these custom decks."""
    picks: tuple[DeckList | None, ...]
    """This has each seat's custom deck if an option has fixed it, and otherwise None."""
    settings: Mapping[str, str] = field(compare=False)

    @classmethod
    def read(cls, setup: Setup) -> Options:
        """Check the setup with its deck lists, and raise `SetupError` if it cannot be played."""
        if setup.players not in PLAYER_COUNTS:
            raise SetupError(f"Royals is for 2 or 4 players, not {setup.players}.")
        material = Material.parse(setup.material)
        settings = _all_settings(setup.settings, material)
        limits = Limits(int(settings["deck_size"]), int(settings["rank_limit"]))
        lists = custom_decks(material, limits)
        if not lists:
            raise SetupError("No ready deck fits deck_size and rank_limit; bring one with --deck.")
        for option in _PICKS[setup.players :]:
            if settings[option.name] != CHOOSE:
                raise SetupError(f"The option {option.name} needs four players.")
        return cls(
            setup.players,
            Decks(settings["decks"]),
            settings["jokers"] == "on",
            Tide(settings["tide"]),
            settings["supports_score"] == "on",
            settings["coloured_resources"] == "on",
            limits,
            lists,
            tuple(_pick(o.name, settings[o.name], lists) for o in _PICKS[: setup.players]),
            settings,
        )


def _all_settings(typed: Mapping[str, str], material: Material) -> dict[str, str]:
    """Fill in every option. A deck list, or an option for custom decks, implies `decks=custom`."""
    picks = (replace(option, words=(*option.words, *material.decks)) for option in _PICKS)
    given = read_settings((*_GENERAL, *_LIMITS, *picks), typed)
    settings = {option.name: given.get(option.name, option.default) for option in OPTIONS}
    causes = [f"The option {o.name}" for o in _LIMITS + _PICKS if settings[o.name] != o.default]
    causes += ["A deck list"] * bool(material.decks)
    if causes:
        if given.get("decks", Decks.CUSTOM) != Decks.CUSTOM:
            raise SetupError(f"{causes[0]} needs decks=custom, not decks={given['decks']}.")
        settings["decks"] = Decks.CUSTOM.value
    return settings


def _pick(option: str, value: str, lists: tuple[DeckList, ...]) -> DeckList | None:
    if value == CHOOSE:
        return None
    known = {str(number): deck for number, deck in enumerate(lists, 1)}
    known |= {deck.name: deck for deck in lists}
    if value not in known:
        offered = ", ".join(f"{number} {deck.name}" for number, deck in enumerate(lists, 1))
        raise SetupError(
            f"The option {option} cannot be {value}; this table's decks are {offered}."
        )
    return known[value]
