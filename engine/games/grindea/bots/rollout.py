"""This module picks quick moves for simulations, using only what the deciding seat can see."""

from collections.abc import Iterable
from typing import Final

from ....cards import Face, Seat
from ....moves import Move
from ..actions import loot_left
from ..cards import HOSTILE, Aim, Effects, Skill, Verb, chosen_aim
from ..combat import Fighter, Party, exposed, summoned
from ..moves import DONE, END, Attack, Lay, PlaySkill, Spot, UseAbility, UseLoot
from ..summoning import summons
from ..table import GrindeaTable, Question

_VERB_WORTHS: Final = {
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


def effects_worth(effects: Effects) -> float:
    """Return roughly what these effects are worth, in points of damage."""
    total = 0.0
    for effect in effects:
        backfires = effect.verb is Verb.DAMAGE and effect.aim not in HOSTILE
        total += effect.amount * (_OWN_DAMAGE if backfires else _VERB_WORTHS[effect.verb])
    return total


def rollout_move(table: GrindeaTable) -> Move | None:
    """Return a quick move, or None for the rare questions, which are left to `basic`."""
    seat = table.phase.seat
    match table.phase.question:
        case Question.TURN:
            return _summon(table, seat) or _act(table, seat)
        case Question.LAY:
            return _pay(table, seat, table.parties[seat][table.phase.spot])
    return None


def _summon(table: GrindeaTable, seat: Seat) -> Move | None:
    character = table.card_set.character
    return max(summons(table, seat), key=lambda move: character(move.card).level, default=None)


def _pay(table: GrindeaTable, seat: Seat, fighter: Fighter) -> Move:
    """Lay the smallest loot that pays the rest of the price, or else the largest."""
    value = table.card_set.value
    owed = fighter.price - sum(map(value, table.faces(fighter.drop)))
    if owed <= 0:
        return DONE
    hand = sorted(table.faces(table.hands[seat]), key=lambda face: (value(face), face))
    return Lay(next((face for face in hand if value(face) >= owed), hand[-1]))


def _act(table: GrindeaTable, seat: Seat) -> Move:
    """Use every ability, then the best loot, then the best skill, and attack last."""
    party, foes, card_set = table.parties[seat], table.parties[1 - seat], table.card_set
    for spot in summoned(party):
        ally = party[spot]
        if ally.character.ability and not (ally.spent or ally.stun):
            return UseAbility(spot, _aim(table, seat, ally.character.ability))
    if loot_left(table, seat) and (face := _best(table, seat, table.faces(table.bags[seat]))):
        return UseLoot(face, _aim(table, seat, card_set.effects(face)))
    skills = [] if table.skill_played else card_set.only(Skill, table.known(table.hands[seat]))
    if face := _best(table, seat, skills):
        return PlaySkill(face, _aim(table, seat, card_set.effects(face)))
    ready = [spot for spot, each in party.items() if not (each.fresh or each.stun)]
    if table.attacked or not ready:
        return END
    source = max(ready, key=lambda s: party[s].attack + effects_worth(party[s].character.on_attack))
    return Attack(source, _best_target(foes, party[source].attack))


def _best(table: GrindeaTable, seat: Seat, faces: Iterable[Face]) -> Face | None:
    """Pick the most useful card. One that strikes every summoned foe waits until there is one."""
    foes = len(table.parties[1 - seat]) - 1

    def use(face: Face) -> float:
        effects = table.card_set.effects(face)
        return effects_worth(effects) * (foes if effects and effects[0].aim is Aim.FOES else 1)

    best = max(sorted(faces), key=use, default=None)
    return best if best and use(best) > 0 else None


def _aim(table: GrindeaTable, seat: Seat, effects: Effects) -> Spot | None:
    party = table.parties[seat]
    match chosen_aim(effects):
        case Aim.FOE:
            damage = sum(e.amount for e in effects if e.verb is Verb.DAMAGE and e.aim is Aim.FOE)
            return _best_target(table.parties[1 - seat], damage)
        case Aim.ALLY if effects[0].verb is Verb.HEAL:
            return min(party, key=lambda spot: party[spot].hp - party[spot].max_hp)
        case Aim.ALLY:
            return Spot.HERO
    return None


def _best_target(foes: Party, damage: int) -> Spot:
    """Pick the toughest foe that this much damage defeats, or else the one nearest to falling."""
    left = {spot: foes[spot].hp + foes[spot].shield - damage for spot in exposed(foes)}
    return min(left, key=lambda spot: (left[spot] > 0, abs(left[spot])))
