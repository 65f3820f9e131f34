"""This module reads moves (section 11 of the rules), in any case and with suits as symbols too."""

import re
from typing import Final

from ...cards import Face
from ...errors import MalformedMove
from ...moves import ChooseDeck, Move
from ...options import unknown
from ...standard_deck import SYMBOLS_TO_LETTERS
from . import moves as m
from .cards import JOKER, VALUE, in_order

MAX_LENGTH: Final = 200  # This is twice the length of the longest support with its payment.

_FACES: Final = {face.lower(): face for face in VALUE} | {"joker": JOKER}
_PLAIN: Final = SYMBOLS_TO_LETTERS | {ord(","): " "}
_NAME: Final = re.compile(r"(?P<face>[^.]+)(?:\.(?P<nth>[1-9][0-9]?))?")
_WORDS: Final = {"pass": m.PASS, "done": m.PASS, "end": m.END, "resign": m.RESIGN}
_EXAMPLES: Final = {word: f"'{word}'" for word in _WORDS} | {
    "deck": "'deck court'",
    "take": "'take Kd', one card at a time",
    "lay": "'lay 7d'",
    "play": "'play Kd' or 'play Kd with 7d 3h', one unit at a time",
    "attack": "'attack Kd' or 'attack Kd at 3', one unit at a time",
    "block": "'block Kd with 9s', the attacker first",
    "send": "'send Kd at Qs', your attacker first",
    "support": "'support Kd 2d 3h' or 'support Kd 2d with 4h', your unit first",
    "joker": "'joker 9h'; you name the other card next, as in 'swap Kd'",
    "swap": "'swap Kd'",
}


def parse(text: str) -> Move:
    """Return the move that `text` writes, legal or not, or raise `MalformedMove`.

    >>> str(parse("PLAY k♦ with 7D, 3h"))
    'play Kd with 7d 3h'
    """
    if len(text) > MAX_LENGTH:
        raise MalformedMove("That is too long to be a move.")
    verb, *rest = text.lower().split() or [""]
    if verb not in _EXAMPLES:
        raise MalformedMove(unknown("move", verb, _EXAMPLES))
    if verb == "deck" and rest:
        return ChooseDeck("-".join(rest))
    move = _read(verb, " ".join(rest).translate(_PLAIN).split())
    if move is None:
        raise MalformedMove(f"Write it as {_EXAMPLES[verb]}.")
    return move


def parse_face(word: str) -> Face:
    """Read one card, such as `10H` or `k♦`, or raise `MalformedMove`."""
    face = _FACES.get(word.lower().translate(_PLAIN).strip())
    if face is None:
        raise MalformedMove(f"{word[:20]!r} is not a card; write one as 7d, 10h, Ks or Jk.")
    return face


def _read(verb: str, words: list[str]) -> Move | None:
    paying: tuple[Face, ...] = ()
    if verb in ("play", "support") and "with" in words[:-1]:
        split = words.index("with")
        words, paying = words[:split], tuple(map(parse_face, words[split + 1 :]))
    match [verb, *words]:
        case [word] if word in _WORDS:
            return _WORDS[word]
        case ["take", card]:
            return m.Take(parse_face(card))
        case ["lay", card]:
            return m.Lay(parse_face(card))
        case ["play", card]:
            return m.PlayCard(parse_face(card), paying)
        case ["attack", unit] | ["attack", "with", unit]:
            return m.Attack(_name(unit))
        case ["attack", unit, "at", seat] | ["attack", unit, seat] if re.fullmatch("[1-9]", seat):
            return m.Attack(_name(unit), int(seat) - 1)
        case ["block", attacker, "with", blocker] | ["block", attacker, blocker]:
            return m.Block(_name(attacker), _name(blocker))
        case ["send", attacker, "at", target] | ["send", attacker, target]:
            return m.Send(_name(attacker), _name(target))
        case ["support", unit, *cards] if cards:
            return m.Support(_name(unit), in_order(map(parse_face, cards)), paying)
        case ["joker", card]:
            return m.Joker(_name(card))
        case ["swap", card]:
            return m.Swap(_name(card))
    return None


def _name(word: str) -> m.CardName:
    found = _NAME.fullmatch(word)
    if found is None:
        raise MalformedMove(f"{word[:20]!r} is not a card; write the second of twins as Kd.2.")
    return m.CardName(parse_face(found["face"]), int(found["nth"] or 1))
