"""What the program leaves unloaded while it starts, and the benchmarks of starting and playing."""

import re

import pytest

from dragonraid.cli import menu
from dragonraid.cli.bench import playouts, startup
from dragonraid.cli.boards.dragon_raid.cards import draw_card
from dragonraid.cli.menu.banner import draw_banner
from dragonraid.cli.system.output import Failure
from dragonraid.cli.terminal.canvas import Canvas
from dragonraid.engine.registry import games
from support.processes import run

HEAVY = {
    "cryptography",
    "dragonraid.engine",
    "dragonraid.p2p",
    "dragonraid.tournament",
    "filelock",
    "importlib.metadata",
    "sqlalchemy",
    "trio",
    "zeroconf",
}


def imported(report):
    return set(re.findall(r"import time:.*\| +(\S+)", report))


@pytest.mark.parametrize("command", [(), ("play",), ("tournament", "new")])
def test_help_loads_little_more_than_click(command):
    modules = imported(run(*command, "--help", PYTHONPROFILEIMPORTTIME="1").stderr)
    assert "click" in modules
    assert not modules & {*HEAVY, "asyncio", "dragonraid.replays", "prompt_toolkit", "wcwidth"}


def test_the_menu_opens_without_a_game_or_the_network(window):
    opened = window(PYTHONPROFILEIMPORTTIME="1")
    opened.wait("Quit")
    modules = imported(opened.output.decode())
    assert "prompt_toolkit" in modules
    assert not modules & HEAVY


def test_the_menu_offers_to_resume_only_an_unfinished_game():
    assert "Resume" not in run("--plain").stdout
    assert run("play", "--plain", "--auto", "random", "--set", "rounds=1").returncode == 0
    finished = run("--plain", PYTHONPROFILEIMPORTTIME="1")
    assert "Resume" not in finished.stdout
    assert not imported(finished.stderr) & HEAVY
    run("play", "--plain", input="quit\n")
    assert " 5. Resume" in run("--plain").stdout


def test_the_menu_names_the_main_game():
    main = games()[0]
    assert (main.name, main.title) == (menu._MAIN_GAME, menu._MAIN_TITLE)


def test_the_banner_shows_cards_as_the_game_draws_them():
    banner, table = Canvas.blank(38, 5), Canvas.blank(38, 5)
    draw_banner(banner)
    for index, face in enumerate(("Ad", "Kh", "Dr", "Qc", "Js")):
        draw_card(table.part(2 + 7 * index, 0, 7, 5), face)
    assert banner.rows == table.rows


@pytest.mark.parametrize("measure", [startup.bare, startup.help_page, startup.first_screen])
def test_a_start_is_measured(measure):
    assert measure() > 0


def test_a_menu_that_does_not_open_is_not_measured(monkeypatch):
    monkeypatch.setattr(startup, "_PROGRAM", (startup._PROGRAM[0], "-c", "exit('no menu')"))
    with pytest.raises(Failure, match="did not open: no menu"):
        startup.first_screen()


@pytest.mark.parametrize("measure", [playouts.dragon_raid, playouts.uno])
def test_playouts_are_measured(measure):
    assert measure(0.02) > 0
