"""Quick moves for simulations. They read only what the deciding seat sees."""

from collections.abc import Iterable
from typing import Final

from ...cards import Face, Seat
from ...moves import Move
from .actions import loot_left
from .cards import HOSTILE, Aim, Effects, Skill, Verb, chosen_aim
from .combat import Fighter, Party, exposed, summoned
from .duel import Duel, Question
from .moves import DONE, END, Attack, Lay, PlaySkill, Spot, UseAbility, UseLoot
from .summoning import summons

_FORCE: Final = {
    Verb.DAMAGE: 1.0,
    Verb.HEAL: 0.7,
    Verb.SHIELD: 0.7,
    Verb.EMPOWER: 2.5,
    Verb.WEAKEN: 1.5,
    Verb.POISON: 1.7,
    Verb.STUN: 1.5,
    Verb.DRAW: 3.0,
    Verb.SPOIL: 1.0,
}
_OWN_DAMAGE: Final = -0.6


def force(effects: Effects) -> float:
    """About what they are worth, in points of damage."""
    total = 0.0
    for effect in effects:
        backfires = effect.verb is Verb.DAMAGE and effect.aim not in HOSTILE
        total += effect.amount * (_OWN_DAMAGE if backfires else _FORCE[effect.verb])
    return total


def reflex(duel: Duel) -> Move | None:
    """None for the rare questions that it leaves to `basic`."""
    seat = duel.phase.seat
    match duel.phase.question:
        case Question.TURN:
            return _summon(duel, seat) or _act(duel, seat)
        case Question.LAY:
            return _pay(duel, seat, duel.parties[seat][duel.phase.spot])
    return None


def _summon(duel: Duel, seat: Seat) -> Move | None:
    character = duel.card_set.character
    return max(summons(duel, seat), key=lambda move: character(move.card).level, default=None)


def _pay(duel: Duel, seat: Seat, fighter: Fighter) -> Move:
    """The least loot that settles the price, or else the greatest."""
    value = duel.card_set.value
    owed = fighter.price - sum(map(value, duel.faces(fighter.drop)))
    if owed <= 0:
        return DONE
    hand = sorted(duel.faces(duel.hands[seat]), key=lambda face: (value(face), face))
    return Lay(next((face for face in hand if value(face) >= owed), hand[-1]))


def _act(duel: Duel, seat: Seat) -> Move:
    """Abilities, the best loot, the best skill, and last the attack."""
    party, foes, card_set = duel.parties[seat], duel.parties[1 - seat], duel.card_set
    for spot in summoned(party):
        ally = party[spot]
        if ally.character.ability and not (ally.spent or ally.stun):
            return UseAbility(spot, _aim(duel, seat, ally.character.ability))
    if loot_left(duel, seat) and (face := _best(duel, seat, duel.faces(duel.bags[seat]))):
        return UseLoot(face, _aim(duel, seat, card_set.effects(face)))
    skills = [] if duel.skill_played else card_set.only(Skill, duel.known(duel.hands[seat]))
    if face := _best(duel, seat, skills):
        return PlaySkill(face, _aim(duel, seat, card_set.effects(face)))
    ready = [spot for spot, each in party.items() if not (each.fresh or each.stun)]
    if duel.attacked or not ready:
        return END
    source = max(ready, key=lambda s: party[s].attack + force(party[s].character.on_attack))
    return Attack(source, _prey(foes, party[source].attack))


def _best(duel: Duel, seat: Seat, faces: Iterable[Face]) -> Face | None:
    """A card that strikes every summoned foe waits until there is one."""
    foes = len(duel.parties[1 - seat]) - 1

    def use(face: Face) -> float:
        effects = duel.card_set.effects(face)
        return force(effects) * (foes if effects and effects[0].aim is Aim.FOES else 1)

    best = max(sorted(faces), key=use, default=None)
    return best if best and use(best) > 0 else None


def _aim(duel: Duel, seat: Seat, effects: Effects) -> Spot | None:
    party = duel.parties[seat]
    match chosen_aim(effects):
        case Aim.FOE:
            damage = sum(e.amount for e in effects if e.verb is Verb.DAMAGE and e.aim is Aim.FOE)
            return _prey(duel.parties[1 - seat], damage)
        case Aim.ALLY if effects[0].verb is Verb.HEAL:
            return min(party, key=lambda spot: party[spot].hp - party[spot].max_hp)
        case Aim.ALLY:
            return Spot.HERO
    return None


def _prey(foes: Party, damage: int) -> Spot:
    """The toughest that this much damage fells, or else the nearest to falling."""
    left = {spot: foes[spot].hp + foes[spot].shield - damage for spot in exposed(foes)}
    return min(left, key=lambda spot: (left[spot] > 0, abs(left[spot])))
