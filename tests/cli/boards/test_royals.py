"""The board describes a position rightly. The shared tests check only that it says something."""

import pytest

from dragonraid.cli.boards import Scene, Selection, board_for
from dragonraid.cli.terminal.canvas import Canvas
from dragonraid.engine.registry import find_game, guide_for

GAME, BOARD, GUIDE = find_game("royals"), board_for("royals"), guide_for("royals")
NAMES = ("Ann", "Bob")


def bobs_view(*moves, hand=("2s", "Jk"), deck=("3s",)):
    ann = {"units": ["Qd"], "deck": ["5h"]}
    bob = {"hand": [*hand], "units": ["Js"], "resources": ["8c", "3c"], "deck": [*deck]}
    state = GAME.puzzle({"seats": [ann, bob]}).state
    for move in moves:
        state.play(GAME.parse(move))
    return state.view(1)


def test_a_support_is_forecast_with_its_fight_and_its_price():
    view = bobs_view("attack Qd", "block Qd Js")
    assert [line.words(NAMES) for line in GUIDE.forecast(view, GAME.parse("support Js 2s"))] == [
        "Qd 13/12 v Js 11/14: both stand",
        "Taps 3c, leaving 8 untapped.",
    ]


def test_a_fight_can_be_read_at_80_by_24_without_colour():
    canvas = Canvas.blank(80, 17, ascii=True)
    scene = Scene(bobs_view("attack Qd", "block Qd Js"), NAMES, frozenset({1}))
    BOARD.draw(canvas, scene, Selection(frozenset(), None, False, print), 32)
    screen = "\n".join("".join(text for _, text in row) for row in canvas.rows)
    for words in ("tapped", "Untapped 11 of 11", "Qd 13/12 v Js 11/12: Js falls", "Jk"):
        assert words in screen


@pytest.mark.parametrize(("hand", "deck"), [(["Jk"], ["2s"]), (["2s"], ["Jk"])])
def test_auto_pass_does_not_betray_a_joker(hand, deck):
    assert str(GUIDE.auto_pass(bobs_view("end", hand=hand, deck=deck), 1)) == "pass"


def test_auto_pass_leaves_a_fight_and_the_last_turn_to_the_player():
    assert str(GUIDE.auto_pass(bobs_view("attack Qd", "pass"), 2)) == "pass"
    assert GUIDE.auto_pass(bobs_view("attack Qd", "block Qd Js"), 2) is None
    assert GUIDE.auto_pass(bobs_view("end", deck=()), 2) is None
