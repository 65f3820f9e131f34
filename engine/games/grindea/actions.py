"""Rules 5.2 to 6: abilities, loot, skills and attacks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...agenda import Effect as Plan
from ...cards import Card, Seat
from ...errors import IllegalMove
from ...events import Tone, Who, count, phrase
from .cards import HOSTILE, Aim, Effect, Effects, Loot, Perk, Skill, Verb, chosen_aim
from .combat import Deed, Fighter, buff_of, changes, exposed, summoned
from .defeat import Settling
from .drawing import Drawing
from .duel import Duel
from .moves import Action, Attack, PlaySkill, Spot, UseAbility, UseLoot
from .reports import listed, report, sentence, whose


def actions(duel: Duel, seat: Seat) -> Iterator[Action]:
    party, card_set = duel.parties[seat], duel.card_set
    for spot in summoned(party):
        if _ability_bar(party[spot]) is None:
            for target in _targets(duel, seat, party[spot].character.ability):
                yield UseAbility(spot, target)
    if loot_left(duel, seat):
        for face in card_set.only(Loot, duel.known(duel.bags[seat])):
            if effects := card_set.effects(face):
                yield from (UseLoot(face, target) for target in _targets(duel, seat, effects))
    if not duel.skill_played:
        for face in card_set.only(Skill, duel.known(duel.hands[seat])):
            yield from (PlaySkill(face, at) for at in _targets(duel, seat, card_set.effects(face)))
    if not duel.attacked:
        # The hardest hitter comes first, as a short list on a screen shows only its start.
        for spot in sorted(party, key=lambda spot: (-party[spot].attack, spot)):
            if _attack_bar(party[spot]) is None:
                yield from (Attack(spot, target) for target in exposed(duel.parties[1 - seat]))


def loot_left(duel: Duel, seat: Seat) -> int:
    """How many more loot the seat whose turn it is may use."""
    return 1 + buff_of(duel.parties[seat]).of(Perk.GREED) - duel.loot_used


def deed_of(duel: Duel, seat: Seat, move: Action) -> Deed:
    """What a move sets off, given that its character or card is there."""
    party = duel.parties[seat]
    match move:
        case Attack(source, target):
            armour = buff_of(duel.parties[1 - seat]).of(Perk.ARMOUR)
            blow = Effect(Verb.DAMAGE, max(1, party[source].attack - armour), Aim.FOE)
            return Deed(seat, (blow, *party[source].character.on_attack), source, target)
        case UseAbility(source, target):
            return Deed(seat, party[source].character.ability, source, target)
        case UseLoot(name, target):
            face = duel.cards.face(duel.find(duel.bags[seat], name, "bag"))
            return Deed(seat, duel.card_set.effects(face), None, target)
        case PlaySkill(name, target):
            face = duel.cards.face(duel.find(duel.hands[seat], name, "hand"))
            effects = _focused(duel.card_set.effects(face), buff_of(party).of(Perk.FOCUS))
            return Deed(seat, effects, None, target)


def plan_action(duel: Duel, seat: Seat, move: Action) -> Plan:
    match move:
        case Attack(source, target):
            pay = _plan_attack(duel, seat, source, target)
        case UseAbility(source):
            pay = _plan_ability(duel, seat, source)
        case UseLoot(name):
            pay = _plan_loot(duel, seat, duel.find(duel.bags[seat], name, "bag"))
        case PlaySkill(name):
            pay = _plan_skill(duel, seat, duel.find(duel.hands[seat], name, "hand"))
    deed = deed_of(duel, seat, move)
    _check_target(duel, deed)

    def act() -> None:
        pay()
        carry_out(duel, deed)

    return act


def carry_out(duel: Duel, deed: Deed) -> None:
    for change in changes(duel.parties, deed):
        duel.parties[change.seat][change.spot] = change.after
        if duel.events is not None and change.after != change.before:
            duel.relate(report(change))
    if spoilt := duel.bags[1 - deed.seat][: deed.total(Verb.SPOIL)]:
        loses = phrase("{}'s bag loses ", Who(1 - deed.seat))
        duel.relate(sentence(loses, listed(duel.faces(spoilt)), "."))
        for card in spoilt:
            duel.discard_from_bag(1 - deed.seat, card)
    if drawn := min(deed.total(Verb.DRAW), len(duel.decks[deed.seat])):
        duel.tell("{} draws {}.", Who(deed.seat), count(drawn, "card"))
        duel.then(Drawing(deed.seat, drawn))
    duel.then(Settling())


def _plan_attack(duel: Duel, seat: Seat, source: Spot, target: Spot) -> Plan:
    if duel.attacked:
        raise IllegalMove("You have had this turn's one attack (rule 5.5).")
    attacker = _own(duel, seat, source)
    if bar := _attack_bar(attacker):
        raise IllegalMove(bar)

    def attack() -> None:
        duel.attacked = True
        if duel.events is not None:
            victim = whose(1 - seat, duel.parties[1 - seat][target])
            duel.relate(sentence(whose(seat, attacker), " attacks ", victim, "."), Tone.FIGHT)

    return attack


def _plan_ability(duel: Duel, seat: Seat, source: Spot) -> Plan:
    if source is Spot.HERO:
        raise IllegalMove("A Hero cannot use its ability (rule 4).")
    fighter = _own(duel, seat, source)
    if bar := _ability_bar(fighter):
        raise IllegalMove(bar)

    def use() -> None:
        duel.parties[seat][source] = replace(fighter, spent=True)
        duel.tell("{}'s {} uses its ability.", Who(seat), (fighter.name,))

    return use


def _plan_loot(duel: Duel, seat: Seat, card: Card) -> Plan:
    face = duel.cards.face(card)
    if not loot_left(duel, seat):
        raise IllegalMove("You may use no more loot in this turn (rule 5.3).")
    if not duel.card_set.effects(face):
        raise IllegalMove(f"{face} has no effect to use (rule 5.3).")
    return partial(_use_loot, duel, seat, card)


def _use_loot(duel: Duel, seat: Seat, card: Card) -> None:
    duel.loot_used += 1
    duel.discard_from_bag(seat, card)
    duel.tell("{} uses {} from the bag.", Who(seat), (duel.cards.face(card),))


def _plan_skill(duel: Duel, seat: Seat, card: Card) -> Plan:
    design = duel.card_set.designs[duel.cards.face(card)]
    if not isinstance(design, Skill):
        way = "laid beneath a character" if isinstance(design, Loot) else "summoned"
        raise IllegalMove(f"Only a skill is played; {design.name} is {way} (rule 5.4).")
    if duel.skill_played:
        raise IllegalMove("You have played this turn's one skill (rule 5.4).")
    return partial(_play_skill, duel, seat, card)


def _play_skill(duel: Duel, seat: Seat, card: Card) -> None:
    duel.skill_played = True
    duel.play_from_hand(seat, card)
    duel.discards[seat].append(card)
    duel.tell("{} plays {}.", Who(seat), (duel.cards.face(card),))


def _own(duel: Duel, seat: Seat, spot: Spot) -> Fighter:
    if spot not in duel.parties[seat]:
        raise IllegalMove(f"You have no character in slot {spot.word}.")
    return duel.parties[seat][spot]


def _attack_bar(fighter: Fighter) -> str | None:
    """Why this character may not attack, if it may not."""
    if fighter.fresh:
        return f"{fighter.name} has only just arrived, and cannot attack yet (rule 5.5)."
    return _stun_bar(fighter)


def _ability_bar(fighter: Fighter) -> str | None:
    if not fighter.character.ability:
        return f"{fighter.name} has no ability."
    if fighter.spent:
        return f"{fighter.name} has used its ability in this turn (rule 5.2)."
    return _stun_bar(fighter)


def _stun_bar(fighter: Fighter) -> str | None:
    return f"{fighter.name} is stunned (rule 6.4)." if fighter.stun else None


def _targets(duel: Duel, seat: Seat, effects: Effects) -> list[Spot] | list[None]:
    match chosen_aim(effects):
        case Aim.FOE:
            return exposed(duel.parties[1 - seat])
        case Aim.ALLY:
            return sorted(duel.parties[seat])
    return [None]


def _check_target(duel: Duel, deed: Deed) -> None:
    targets = _targets(duel, deed.seat, deed.effects)
    if deed.target in targets:
        return
    if targets[0] is None:
        raise IllegalMove("That takes no target, so leave out 'on'.")
    if deed.target is None:
        raise IllegalMove(f"That needs a target: add 'on {targets[0].word}', say (rule 6.1).")
    if deed.target is Spot.HERO:
        raise IllegalMove("A Hero is guarded while its side has a summoned character (rule 6.1).")
    raise IllegalMove(f"There is no {chosen_aim(deed.effects)} in slot {deed.target.word}.")


def _focused(effects: Effects, focus: int) -> Effects:
    return tuple(
        replace(effect, amount=effect.amount + focus)
        if focus and effect.verb is Verb.DAMAGE and effect.aim in HOSTILE
        else effect
        for effect in effects
    )
