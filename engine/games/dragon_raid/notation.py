"""This module reads moves (section 9). Case and spacing are free, and suits may be symbols."""

import re
from typing import Final

from ...cards import Face
from ...errors import MalformedMove
from ...moves import Move
from ...options import unknown
from ...standard_deck import SYMBOLS_TO_LETTERS
from . import moves as m
from .cards import VALUE, Class
from .majors import MAJORS, Major

MAX_LENGTH: Final = 200  # This is over twice the longest move, an exchange of six Majors.

_WORDS: Final = {
    str(move): move for move in (m.KEEP, m.YIELD, m.PASS, m.DONE, m.END, m.WITHDRAW, m.RESIGN)
}
_FACES: Final = {face.lower(): face for face in VALUE}
_STANCES: Final = {stance.value: stance for stance in m.Stance} | {"defense": m.Stance.DEFENCE}
_PLAIN: Final = SYMBOLS_TO_LETTERS | {ord(","): " "}
_EXAMPLES: Final = {word: word for word in _WORDS} | {
    "exchange": "exchange 2d 5h",
    "post": "post emperor",
    "drop": "drop fool",
    "lay": "lay 9c",
    "lift": "lift 9c",
    "sortie": "sortie 10",
    "attack": "attack 2 Kd 9d",
    "defend": "defend 8s",
    "assist": "assist 7d",
    "raise": "raise 3",
    "ambush": "ambush Qc defence",
    "capture": "capture 9s",
    "burn": "burn 2 5d",
    "heal": "heal 9h +2",
    "take": "take 9s",
}


def parse(text: str) -> Move:
    """Read a move, whether or not it is legal. Raises `MalformedMove`.

    >>> str(parse("ATTACK 2 k♦, 9D"))
    'attack 2 Kd 9d'
    """
    if len(text) > MAX_LENGTH:
        raise MalformedMove(f"A move has at most {MAX_LENGTH} characters.")
    spaced = re.sub(r"\s*\+\s*", " +", re.sub(r"\s*=\s*", "=", text.lower().translate(_PLAIN)))
    verb, *words = spaced.split() or [""]
    if verb not in _EXAMPLES:
        raise MalformedMove(unknown("move", verb, _EXAMPLES))
    move = _parse(verb, words)
    if move is None:
        raise MalformedMove(f"Write that move like this: {_EXAMPLES[verb]}.")
    return move


def parse_face(word: str) -> Face:
    """Read any card but a Major. Raises `MalformedMove`."""
    face = _FACES.get(word.strip().lower().translate(_PLAIN))
    if face is None:
        raise MalformedMove(f"{word[:20]!r} is not a card; write one as 9d, 10h, Kc, As or Dr.")
    return face


def parse_major(text: str) -> Major:
    word = "-".join(text.lower().split()).removeprefix("the-")
    if word not in MAJORS:
        raise MalformedMove(unknown("Major", word, MAJORS))
    return MAJORS[word]


def _parse(verb: str, words: list[str]) -> Move | None:
    match verb, words:
        case _, []:
            return _WORDS.get(verb)
        case "exchange", _:
            return m.Exchange(tuple(map(_named, words)))
        case "post", _:
            return m.Post(parse_major(" ".join(words)))
        case "drop", _:
            return m.Drop(parse_major(" ".join(words)))
        case "lay", [card]:
            return m.Lay(_named(card))
        case "lift", [card]:
            return m.Lift(_named(card))
        case "sortie", [soldiers] if soldiers.isdecimal():
            return m.Sortie(int(soldiers))
        case "raise", [soldiers] if soldiers.removeprefix("+").isdecimal():
            return m.Raise(int(soldiers))
        case "attack", [seat, *cards] if seat.isdecimal() and cards:
            return m.Attack(int(seat) - 1, _force(cards))
        case "defend", _:
            return m.Defend(_force(words))
        case "assist", [card]:
            return m.Assist(_hero(card))
        case "ambush", [card]:
            return m.Ambush(_hero(card))
        case "ambush", [card, stance] if stance in _STANCES:
            return m.Ambush(_hero(card), _STANCES[stance])
        case "capture", [pick]:
            return m.Capture(_pick(pick))
        case "burn", [seat, pick] if seat.isdecimal():
            return m.Burn(int(seat) - 1, _pick(pick))
        case "take", [pick]:
            return m.Take(_pick(pick))
        case "heal", _:
            return _heal(words)
    return None


def _heal(words: list[str]) -> m.Heal | None:
    soldiers = 0
    if words[-1].startswith("+") and words[-1][1:].isdecimal():
        soldiers, words = int(words[-1]), words[:-1]
    from_ambush = words[:1] == ["ambush"]
    heroes = tuple(map(_hero, words[from_ambush:]))
    return m.Heal(heroes, from_ambush, soldiers) if heroes else None


def _force(words: list[str]) -> m.Force:
    match words:
        case [*cards, "use", kind] if cards:
            return m.Force(tuple(map(_hero, cards)), _class(kind))
    return m.Force(tuple(map(_hero, words)))


def _hero(word: str) -> m.Hero:
    face, equals, guise = word.partition("=")
    return m.Hero(parse_face(face), _class(guise) if equals else None)


def _class(word: str) -> Class:
    try:
        return Class(word)
    except ValueError:
        raise MalformedMove(unknown("class", word, Class)) from None


def _named(word: str) -> m.Named:
    if word.startswith("#") and word[1:].isdecimal():
        return int(word[1:])
    return word if word in MAJORS else parse_face(word)


def _pick(word: str) -> Face | m.Blind:
    return m.Blind(word) if word in tuple(m.Blind) else parse_face(word)
