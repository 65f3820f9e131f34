"""Rules 4.1 and 6.1: which cards may be played together."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import combinations, product

from ...cards import Face
from ...errors import IllegalMove
from .cards import CLASS, Class
from .majors import GUISES, Major
from .moves import Force, Hero


def check_guises(heroes: Iterable[Hero], majors: Set[Major]) -> None:
    for hero in heroes:
        if hero.guise is Class.DRAGON:
            raise IllegalMove("No card can be played as a Dragon (section 7).")
        if hero.guise and (major := GUISES[hero.guise]) not in majors:
            raise IllegalMove(
                f"Playing a card as a {hero.guise.title()} needs the {major.label} (section 7)."
            )


def check_force(force: Force, majors: Set[Major]) -> None:
    check_guises(force.heroes, majors)
    kinds = [hero.kind for hero in force.heroes]
    if _is_plain_force(kinds):
        if force.use:
            raise IllegalMove("Only a force that needs the Lovers names an ability (section 7).")
    elif Major.LOVERS not in majors or not _is_lovers_force(kinds):
        raise IllegalMove(
            "A force is one card, two of a class, a Healer with any card, or one Dragon with "
            "a rider or two of a class (rule 4.1)."
        )
    elif force.use not in kinds:
        raise IllegalMove(
            f"Name one of this force's classes for the Lovers, as in 'use {kinds[0]}' (section 7)."
        )


def can_heal(heroes: Sequence[Hero]) -> bool:
    kinds = [hero.kind for hero in heroes]
    healers, dragons = kinds.count(Class.HEALER), kinds.count(Class.DRAGON)
    return 1 <= healers <= 2 and dragons <= 1 and healers + dragons == len(kinds)


def guises(face: Face, majors: Set[Major]) -> list[Hero]:
    """Each way to play one card."""
    allowed = (kind for kind, major in GUISES.items() if major in majors)
    return [Hero(face), *(Hero(face, kind) for kind in allowed if kind is not CLASS[face])]


def bands(faces: Sequence[Face], majors: Set[Major]) -> Iterator[tuple[Hero, ...]]:
    """Each way to play one card, two, or three with a Dragon in front, force or not."""
    ways = {face: guises(face, majors) for face in faces}
    ordered = sorted(faces, key=lambda face: (CLASS[face] is not Class.DRAGON, face))
    for size in (1, 2, 3):
        for cards in dict.fromkeys(combinations(ordered, size)):
            if size == 3 and CLASS[cards[0]] is not Class.DRAGON:
                break
            yield from product(*(ways[face] for face in cards))


def forces(faces: Sequence[Face], majors: Set[Major]) -> Iterator[Force]:
    """Every force in a hand, each in one order."""
    for heroes in bands(faces, majors):
        kinds = [hero.kind for hero in heroes]
        if _is_plain_force(kinds):
            yield Force(heroes)
        elif Major.LOVERS in majors and _is_lovers_force(kinds):
            yield from (Force(heroes, kind) for kind in dict.fromkeys(kinds))


def _is_plain_force(kinds: list[Class]) -> bool:
    if not _is_lovers_force(kinds):
        return False
    others = {kind for kind in kinds if kind is not Class.DRAGON}
    return len(others) <= 1 or (len(kinds) == 2 and Class.HEALER in others)


def _is_lovers_force(kinds: list[Class]) -> bool:
    dragons = kinds.count(Class.DRAGON)
    return bool(kinds) and dragons <= 1 and len(kinds) - dragons <= 2
