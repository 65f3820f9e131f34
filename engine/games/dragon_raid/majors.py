"""This module holds section 7, which lists the Majors and the arithmetic that they change."""

from collections.abc import Set
from enum import StrEnum
from typing import Final, Self

from .cards import Class


class Major(StrEnum):
    """A Major's value is its face in the notation."""

    effect: str

    def __new__(cls, face: str, effect: str = "") -> Self:
        member = str.__new__(cls, face)
        member._value_ = face
        member.effect = effect
        return member

    FOOL = "fool", "Battlefields lie face down, and picks from them are blind"
    MAGICIAN = "magician", "once a round, lay a hand card as a further Ambush"
    HIGH_PRIESTESS = "high-priestess", "Ambushes lie face up"
    EMPRESS = "empress", "Healers can be healed, for their face in Soldiers"
    EMPEROR = "emperor", "multiplier +1 on defence"
    HIEROPHANT = "hierophant", "a hand card may be played as a Healer"
    LOVERS = "lovers", "any two cards are a force, using one ability"
    CHARIOT = "chariot", "Wizards' budgets are doubled"
    STRENGTH = "strength", "Wizards' budgets are halved"
    HERMIT = "hermit", "once a round, lift an Ambush into your hand"
    WHEEL_OF_FORTUNE = "wheel-of-fortune", "each card in a Skirmish adds a die"
    JUSTICE = "justice", "everyone involved must match each raise"
    HANGED_MAN = "hanged-man", "an Ambush may heal as a Healer"
    DEATH = "death", "any card may be played as a Fighter"
    TEMPERANCE = "temperance", "Soldiers added to a Skirmish or heal count twice"
    DEVIL = "devil", "any card may be played as a Thief"
    TOWER = "tower", "multiplier +1 on attack"
    STAR = "star", "Thieves take double"
    MOON = "moon", "any card may be played as a Wizard"
    SUN = "sun", "Thieves take half"
    JUDGEMENT = "judgement", "the minimum Sortie is doubled"
    WORLD = "world", "multiplier +1 for Ambushes"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").title().replace(" Of ", " of ")


MAJORS: Final[dict[str, Major]] = {major.value: major for major in Major}

NO_MAJORS: Final[frozenset[Major]] = frozenset()

GUISES: Final = {
    Class.HEALER: Major.HIEROPHANT,
    Class.FIGHTER: Major.DEATH,
    Class.THIEF: Major.DEVIL,
    Class.WIZARD: Major.MOON,
}
"""For each class, this is the Major that lets any card be played as one."""

_DOUBLED_AND_HALVED: Final = {
    Class.THIEF: (Major.STAR, Major.SUN),
    Class.WIZARD: (Major.CHARIOT, Major.STRENGTH),
}


def ability_amount(kind: Class, pooled: int, majors: Set[Major]) -> int:
    """Return what Thieves take, or Wizards may spend, for their pooled faces."""
    doubling, halving = _DOUBLED_AND_HALVED[kind]
    doubled, halved = doubling in majors, halving in majors
    if doubled == halved:
        return pooled
    return pooled * 2 if doubled else pooled // 2


def soldier_worth(majors: Set[Major]) -> int:
    return 2 if majors and Major.TEMPERANCE in majors else 1
