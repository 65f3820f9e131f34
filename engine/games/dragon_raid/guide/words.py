"""These words ask the player's questions, name the moves, and say what each would do."""

from collections.abc import Iterable, Iterator
from typing import Final

from ....cards import Face
from ....events import GameEvent, Who, count, joined, phrase, sentence
from ....moves import Move, Word
from .. import moves as m
from ..abilities import Ability, Burning, Capturing, Stealing, Striking
from ..cards import VALUE
from ..majors import Major, soldier_worth
from ..sides import Fate
from ..table import Question
from ..view import CardView, RaidView, SkirmishSideView, SkirmishView

SIDE_NAMES: Final = {
    m.Stance.ATTACK: "Attack",
    m.Stance.DEFENCE: "Defence",
    m.Stance.BOTH: "Ambush",
}

_QUESTIONS: Final = {
    Question.EXCHANGE: "Exchange any cards, or keep your hand",
    Question.MAJORS: "Post or drop each Major; pass if you hold none",
    Question.SORTIE: "Send Soldiers to the Battle",
    Question.AMBUSH_MAJOR: "Drop your Ambush if it is a Major; otherwise pass",
    Question.OFFER: "Lay or lift an Ambush, or pass",
    Question.TURN: "Your turn: attack, heal or end it",
    Question.DEFENCE: "You are attacked: defend or yield",
    Question.ASSIST: "Add a card to your mate's side, or pass",
    Question.REACTION: "React to the Skirmish, or pass",
    Question.CAPTURE: "Your Wizard captures a card",
    Question.BURN: "Your Dragon may burn cards",
    Question.TAKE: "Take a card back from your Battlefield",
    Question.WITHDRAWAL: "Your hand is empty: withdraw, or pass to stay in",
}

_WORDS: Final = {
    m.KEEP: ("Keep your hand", "You play the round with these cards."),
    m.YIELD: ("Yield", "You keep your cards, and cannot raise unless you spring an Ambush."),
    m.PASS: ("Pass", ""),
    m.DONE: ("Done", "What is left of the budget is lost."),
    m.END: ("End your turn", "Cards still in your hand can defend, and they count in the tally."),
    m.WITHDRAW: ("Withdraw from the round", "Nobody can attack you, and you give up this Battle."),
    m.RESIGN: ("Resign", "You leave the whole game."),
}


def question(view: RaidView) -> GameEvent:
    budget = "" if view.budget is None else f" (budget {view.budget})"
    return phrase("{}{}", _QUESTIONS[view.question] if view.question else "", budget)


def label(view: RaidView, move: Move) -> GameEvent:
    match move:
        case Word():
            return GameEvent(_WORDS[move][0])
        case m.Exchange(cards):
            return phrase("Exchange {}", tuple(map(str, cards)))
        case m.Post(major) | m.Drop(major):
            return phrase("{} {}", type(move).__name__, (major,))
        case m.Lay(card):
            return phrase("Lay {} as an Ambush", (str(card),))
        case m.Lift(card):
            return phrase("Lift {} into your hand", (str(card),))
        case m.Sortie(soldiers) | m.Raise(soldiers):
            return phrase("{} {}", type(move).__name__, soldiers)
        case m.Attack(target, force):
            return phrase("Attack {} with {}{}", Who(target), m.written(force.heroes), _use(force))
        case m.Defend(force):
            return phrase("Defend with {}{}", m.written(force.heroes), _use(force))
        case m.Assist(hero):
            return phrase("Assist with {}", m.written([hero]))
        case m.Ambush(hero, stance):
            aim = " against both" if stance is m.Stance.BOTH else f" for the {stance}"
            return phrase("Ambush with {}{}", m.written([hero]), aim if stance else "")
        case m.Heal(heroes, from_ambush, soldiers):
            source = "your Ambush " if from_ambush else ""
            return phrase(
                "Heal with {}{} + {}", source, m.written(heroes), count(soldiers, "Soldier")
            )
        case m.Capture(pick) | m.Take(pick):
            return phrase("{} {}", type(move).__name__, _pick(pick))
        case m.Burn(target, pick):
            return phrase("Burn {} of {}", _pick(pick), Who(target))
    return phrase("{}", str(move))


def forecast(view: RaidView, move: Move) -> list[GameEvent]:
    assert view.seat is not None
    match move:
        case Word() if move in (m.PASS, m.YIELD) and view.skirmish and not view.skirmish.decided:
            return [*prospects(view, view.skirmish), *_sentence(_WORDS[move][1])]
        case Word():
            return _sentence(_WORDS[move][1])
        case m.Exchange(cards):
            return [phrase("You discard {} unseen, and draw as many.", count(len(cards), "card"))]
        case m.Post(major):
            return [phrase("Until the round ends: {}. You draw a new card.", major.effect)]
        case m.Drop():
            return _sentence("It is shown and has no effect. You draw a new card.")
        case m.Sortie(soldiers):
            left = view.seats[view.seat].army - soldiers
            words = "You keep {}, and the Battle has {}. Nobody has to match you."
            return [phrase(words, left, view.battle + soldiers)]
        case m.Capture(pick) | m.Take(pick) | m.Burn(_, pick) if view.budget is not None:
            if pick not in VALUE:
                return _sentence("A random card, whose face then counts against the budget.")
            return [phrase("It leaves {} of the budget.", max(0, view.budget - VALUE[pick]))]
    after = view.after(move)
    if isinstance(move, m.Heal):
        return [phrase("You take back cards whose faces add up to {} at most.", after.budget or 0)]
    own = after.skirmish.side_of(view.seat) if after.skirmish else None
    if isinstance(move, m.Lay | m.Lift) or after.skirmish is None or own is None:
        return []
    dice = view.options.dice or Major.WHEEL_OF_FORTUNE in after.skirmish.majors
    strength = sentence(arithmetic(own, after.skirmish), phrase("{}.", " before dice" * bool(dice)))
    if isinstance(move, m.Attack):
        return [strength, joined(" ", [GameEvent("If it wins:"), *_effects(view, after.skirmish)])]
    return [strength, *prospects(view, after.skirmish)]


def arithmetic(side: SkirmishSideView, skirmish: SkirmishView) -> GameEvent:
    """Write out a side's strength, as in `Ks×2 + 9h + 3 raised = 38`."""
    terms = []
    for unit in side.units:
        guise = "" if unit.kind is m.Hero(unit.face).kind else f"={unit.kind}"
        times = f"×{unit.multiplier}" if unit.multiplier > 1 else ""
        die = f" + die {unit.die}" if unit.die else ""
        terms.append(phrase("{}{}{}", (unit.face + guise,), times, die))
    terms += (phrase("die {}", pips) for pips in side.dice)
    if side.raised:
        doubled = "×2" if soldier_worth(skirmish.majors) > 1 else ""
        terms.append(phrase("{}{} raised", side.raised, doubled))
    return joined(
        " = ", [joined(" + ", terms or [GameEvent("no card")]), phrase("{}", side.strength)]
    )


def prospects(view: RaidView, skirmish: SkirmishView) -> list[GameEvent]:
    """Say who wins as things stand, and what follows."""
    leader = next(side for side in skirmish.sides if side.leads)
    rest = max(side.strength for side in skirmish.sides if not side.leads)
    score = f"{leader.strength} to {rest}" + (" on the tie" if rest == leader.strength else "")
    if view.seat in leader.seats:
        lead = phrase("You lead {}.", score)
    else:
        lead = phrase("{} leads {}.", Who(leader.seats[0]), score)
    return [joined(" ", [lead, *_effects(view, skirmish)])]


def describe_skirmish(skirmish: SkirmishView) -> Iterator[GameEvent]:
    for side in attack_first(skirmish):
        who = joined(", ", [phrase("{}", Who(seat)) for seat in side.seats])
        lead = GameEvent(", leading." if side.leads else ".")
        yield sentence(
            phrase("{} (", SIDE_NAMES[side.stance]), who, "): ", arithmetic(side, skirmish), lead
        )


def attack_first(skirmish: SkirmishView) -> list[SkirmishSideView]:
    return sorted(skirmish.sides, key=lambda side: side.stance is not m.Stance.ATTACK)


def in_order(cards: Iterable[CardView]) -> list[CardView]:
    """Sort cards by class and then by face, with the hidden ones last."""
    return sorted(
        cards, key=lambda c: (c.face is None, (c.face or c.back)[-1], -VALUE.get(c.face or "", 0))
    )


def own_cards(view: RaidView) -> tuple[list[Face], list[Face]]:
    """Return the viewer's hand and Ambushes, in the order in which they are shown."""
    if view.seat is None:
        return [], []
    seat = view.seats[view.seat]
    hand, ambush = ([c.face for c in in_order(zone) if c.face] for zone in (seat.hand, seat.ambush))
    return hand, ambush


def _effects(view: RaidView, skirmish: SkirmishView) -> list[GameEvent]:
    effects = [effect for each in skirmish.abilities if (effect := _effect(view, each))]
    units = [unit for side in skirmish.sides for unit in side.units]
    for fate, words in (
        (Fate.SWEPT, "Swept away: {}."),
        (Fate.EATEN, "Devoured: {}."),
        (Fate.HAND, "Back to hand: {}."),
    ):
        if faces := tuple(unit.face for unit in units if unit.fate is fate):
            effects.append(phrase(words, faces))
    return effects or [GameEvent("No ability takes effect.")]


def _effect(view: RaidView, ability: Ability) -> GameEvent | None:
    match ability:
        case Stealing(_, target, soldiers):
            taken = min(soldiers, view.seats[target].army)
            return phrase("{} loses {}.", Who(target), count(taken, "Soldier"))
        case Capturing(_, budget, target):
            return phrase("{}'s cards are captured (budget {}).", Who(target), budget)
        case Striking(_, target) if field := view.seats[target].field:
            which = "a random" if field[0].face is None else "the lowest"
            return phrase("{} discards {} Battlefield card.", Who(target), which)
        case Burning(_, budget, losers) if budget > 0 and any(view.seats[s].field for s in losers):
            return phrase("The Dragon burns up to {}.", budget)
    return None


def _use(force: m.Force) -> str:
    return f", using the {force.use.title()}" if force.use else ""


def _pick(pick: str) -> str | tuple[str, ...]:
    if isinstance(pick, m.Blind):
        return "a random hand card" if pick is m.Blind.HAND else "a random Battlefield card"
    return (pick,)


def _sentence(text: str) -> list[GameEvent]:
    return [GameEvent(text)] if text else []
