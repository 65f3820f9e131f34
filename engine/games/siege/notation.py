"""This module reads Siege's moves. Letter case and spacing are free, and suits may be symbols."""

from typing import Final

from ...cards import Face
from ...errors import MalformedMove
from ...moves import Move
from ...options import unknown
from ...standard_deck import SYMBOLS_TO_LETTERS
from . import moves as m
from .cards import OWNER

MAX_LENGTH: Final = 400  # This is generous, so that a long note gets its own refusal.

_WORDS: Final = {
    str(move): move
    for move in (m.DRAW, m.TUCK, m.PASS, m.TREATY, m.CANCEL, m.ACCEPT, m.DECLINE, m.RESIGN)
}
_EXAMPLES: Final = {word: word for word in _WORDS} | {
    "place": "place 5",
    "move": "move 5c 5s forward, or move 9h back",
    "name": "name Ah",
    "offer": "offer draw, offer surrender or offer kills, with any text after a colon",
}
_SYNONYMS: Final = {"discard": "tuck", "play": "place"}  # The designer's rules use these words.
_FACES: Final = {face.lower(): face for face in OWNER}
_TERMS: Final = {terms.value: terms for terms in m.TreatyTerms} | {"kill": m.TreatyTerms.KILLS}
_DIRECTIONS: Final = {
    **dict.fromkeys(("forward", "forwards", "f"), m.Direction.FORWARD),
    **dict.fromkeys(("back", "backward", "backwards", "b"), m.Direction.BACK),
}


def parse(text: str) -> Move:
    """Read a move, whether or not it is legal. Raises `MalformedMove`.

    >>> str(parse("MOVE 5♣, ks F"))
    'move Ks 5c forward'
    """
    if len(text) > MAX_LENGTH:
        raise MalformedMove(f"A move has at most {MAX_LENGTH} characters.")
    head, colon, note = text.partition(":")
    verb, *words = head.lower().replace(",", " ").split() or [""]
    verb = _SYNONYMS.get(verb, verb)
    if verb not in _EXAMPLES:
        raise MalformedMove(unknown("move", verb, _EXAMPLES))
    move = None if colon and verb != "offer" else _parse(verb, words, note)
    if move is None:
        raise MalformedMove(f"Write that move like this: {_EXAMPLES[verb]}.")
    return move


def parse_face(word: str) -> Face:
    face = _FACES.get(word.strip().lower().translate(SYMBOLS_TO_LETTERS))
    if face is None:
        raise MalformedMove(f"{word[:20]!r} is not a card; write one as 9d, 10h, Kc or As.")
    return face


def _parse(verb: str, words: list[str], note: str) -> Move | None:
    match verb, words:
        case _, []:
            return _WORDS.get(verb)
        case "place", [row] | ["row", row] | ["in", "row", row] if (
            row.isascii() and row.isdecimal()
        ):
            return m.Place(int(row))
        case "move", [*cards, direction] if cards and direction in _DIRECTIONS:
            faces = frozenset(map(parse_face, cards))
            if len(faces) < len(cards):
                raise MalformedMove("That move names a card twice.")
            return m.March(faces, _DIRECTIONS[direction])
        case "name", [card]:
            return m.NameCard(parse_face(card))
        case "offer", [terms] if terms in _TERMS:
            # The text is shown between double quotes, so it must not be able to close them.
            return m.Offer(_TERMS[terms], " ".join(note.replace('"', "'").split()))
    return None
