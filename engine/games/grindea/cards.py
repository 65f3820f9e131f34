"""Rule 2: the three kinds of card, and the vocabulary from which a set builds them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from ...cards import Face

DECK_SIZE: Final = 40
HAND_SIZE: Final = 7
BAG_SIZE: Final = 6
HERO_FACTOR: Final = 4


class Verb(StrEnum):
    """What an effect does. None returns a card to a deck or a hand, so every game ends."""

    DAMAGE = "damage"
    HEAL = "heal"
    SHIELD = "shield"
    EMPOWER = "empower"
    WEAKEN = "weaken"
    POISON = "poison"
    STUN = "stun"
    DRAW = "draw"
    SPOIL = "spoil"


class Aim(StrEnum):
    """Whom an effect reaches."""

    FOE = "foe"
    FOES = "foes"
    FOE_HERO = "foe-hero"
    ALLY = "ally"
    ALLIES = "allies"
    HERO = "hero"
    SELF = "self"


HOSTILE: Final = (Aim.FOE, Aim.FOES, Aim.FOE_HERO)
FRIENDLY: Final = (Aim.ALLY, Aim.ALLIES, Aim.HERO, Aim.SELF)
CHOSEN: Final = (Aim.FOE, Aim.ALLY)


class Perk(StrEnum):
    """What a Hero buff does."""

    MIGHT = "might"
    VIGOUR = "vigour"
    ARMOUR = "armour"
    FOCUS = "focus"
    THRIFT = "thrift"
    GREED = "greed"
    REGROWTH = "regrowth"


@dataclass(frozen=True, slots=True)
class Effect:
    verb: Verb
    amount: int
    aim: Aim | None = None
    """None for an effect on cards rather than on characters."""


Effects = tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class Buff:
    perk: Perk
    amount: int

    def of(self, perk: Perk) -> int:
        return self.amount if perk is self.perk else 0


@dataclass(frozen=True, slots=True)
class Character:
    name: Face
    level: int
    hp: int
    attack: int
    on_attack: Effects
    ability: Effects
    buff: Buff


@dataclass(frozen=True, slots=True)
class Loot:
    name: Face
    value: int
    effects: Effects


@dataclass(frozen=True, slots=True)
class Skill:
    name: Face
    effects: Effects


Design = Character | Loot | Skill
"""What is printed on every card of one name."""


def chosen_aim(effects: Effects) -> Aim | None:
    """The one target that these effects ask their player to pick, if any."""
    for effect in effects:
        if effect.aim in CHOSEN:
            return effect.aim
    return None


def titled(name: str) -> str:
    """The one way in which a card's name is written."""
    return " ".join(word.capitalize() for word in name.split())
