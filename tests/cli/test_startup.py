"""What the program leaves unloaded while it starts."""

import re

import pytest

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


@pytest.mark.parametrize("command", ["verify", "join", "replay"])
def test_a_command_that_needs_no_database_loads_none(command):
    modules = imported(run(command, "--help", PYTHONPROFILEIMPORTTIME="1").stderr)
    assert "dragonraid.p2p" in modules
    assert not modules & {"sqlalchemy", "openskill"}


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
