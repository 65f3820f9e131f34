"""`dragonraid deck`, and the reading of the files behind `--cards` and `--deck`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import click

from dragonraid.engine import Material, check_new_table
from dragonraid.engine.errors import SetupError
from dragonraid.engine.material import MAX_MATERIAL, spelling
from dragonraid.engine.options import unknown
from dragonraid.engine.registry import find_game, games

from ..system.files import read_text
from ..system.output import Failure, emit, say
from . import options


@click.group("deck")
def command() -> None:
    """List, show and check decks and card sets."""


@command.command("list")
@click.argument("name", metavar="[GAME]", required=False)
@options.cards
@options.json
def list_decks(name: str | None, cards: str | None, as_json: bool) -> None:
    """Name the ready decks, of one game or of all."""
    if cards and not name:
        raise Failure("Say which game that card set is for.")
    for game in [find_game(name)] if name else games():
        with suppress(*([] if name else [SetupError])):
            for deck, counts in game.catalogue(read_material(cards)).decks.items():
                _tell(game.name, deck, counts, as_json=as_json)


@command.command("show")
@click.argument("game_name", metavar="GAME")
@click.argument("name", metavar="[NAME|FILE]", required=False)
@options.cards
@options.json
def show_deck(game_name: str, name: str | None, cards: str | None, as_json: bool) -> None:
    """Print a deck, or the whole set, with each card's rules."""
    files = [name] if name and Path(name).is_file() else []
    catalogue = find_game(game_name).catalogue(read_material(cards, files))
    counts: Mapping[str, int] = dict.fromkeys(catalogue.cards, 1)
    if name:
        decks = {spelling(each): deck for each, deck in catalogue.decks.items()}
        wanted = spelling(_deck_name(name) if files else name)
        if wanted not in decks:
            raise SetupError(unknown("deck or file called", name, catalogue.decks))
        counts = decks[wanted]
    for card, count in counts.items():
        if as_json:
            emit("card", name=card, count=count, text=catalogue.cards[card])
        else:  # These lines form a deck list, which a player can edit into their own.
            say(f"{count} {card}  # {catalogue.cards[card]}")


@command.command("check")
@click.argument("game_name", metavar="GAME")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@options.cards
@options.json
def check_decks(game_name: str, files: Sequence[str], cards: str | None, as_json: bool) -> None:
    """Check deck lists, or a card set, against a game's rules."""
    if not (files or cards):
        raise Failure("Give a deck list to check, or a card set with --cards.")
    game = find_game(game_name)
    material = read_material(cards, files)
    catalogue = game.catalogue(material)
    check_new_table(game, str(material))
    for deck in map(_deck_name, files) if files else catalogue.decks:
        _tell(game.name, deck, catalogue.decks[deck], as_json=as_json)


def read_material(cards: str | None, decks: Sequence[str] = ()) -> Material:
    """Read a card set and deck lists from their files. Each deck is named after its file."""
    lists = {_deck_name(path): read_text(path, MAX_MATERIAL) for path in decks}
    if len(lists) < len(decks):
        raise Failure("Two deck files have the same name; rename one.")
    material = Material(read_text(cards, MAX_MATERIAL) if cards else "", lists)
    if cards and not material.cards.strip():
        raise Failure(f"{cards} is empty.")
    return Material.parse(str(material))


def _deck_name(path: str) -> str:
    name = "-".join(re.findall("[a-z0-9]+", Path(path).stem.lower()))
    return (name if name[:1].isalpha() else f"deck-{name}")[:24].rstrip("-")


def _tell(game: str, deck: str, counts: Mapping[str, int], *, as_json: bool) -> None:
    if as_json:
        emit("deck", game=game, name=deck, cards=counts)
    else:
        say(f"{game}: {deck} is a legal deck of {sum(counts.values())} cards.")
