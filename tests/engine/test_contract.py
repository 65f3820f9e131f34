"""A game that leaves out something it must implement fails at once, and is told what is missing."""

from dataclasses import dataclass

import pytest

from dragonraid.engine import Game, Move, Rules, State, View
from dragonraid.engine.agenda import Decision, Phase, PhasedState
from dragonraid.engine.contract import Puzzle
from dragonraid.engine.guide import Guide
from support.toy import Toy

STATE = "call_last_round conceal conserved forfeit guess_unknown playing summary _describe"
REQUIRED = {
    View: "layout",
    State: f"{STATE} check choices clone default play _resume",
    PhasedState: STATE,
    Phase: "enter",
    Decision: "choices default plan",
    Rules: "owners settings start",
    Game: "configure parse",
    Puzzle: "outcome",
    Guide: "describe explain_card explain_phase forecast label question rules",
}


@pytest.mark.parametrize("base", REQUIRED, ids=lambda base: base.__name__)
def test_each_required_method_is_missed_when_the_class_is_first_used(base):
    required = REQUIRED[base].split()
    for missing in required:
        incomplete = type("Incomplete", (base,), dict.fromkeys(set(required) - {missing}, print))
        with pytest.raises(TypeError, match=f"abstract method '?{missing}'?$"):
            incomplete()


def test_a_game_must_say_what_it_is():
    class Nameless(Game):
        title, options, configure, parse = "Nameless", (), Toy.configure, Toy.parse

    with pytest.raises(TypeError, match="Nameless must set name, version, bots"):
        Nameless()


def test_a_move_must_write_its_notation():
    with pytest.raises(TypeError, match="Mute must define __str__"):

        @dataclass(frozen=True)
        class Mute(Move):
            number: int
