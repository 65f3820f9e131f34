"""The games that are dealt in one process."""

import re
from pathlib import Path

from support.processes import run


def test_the_plain_tutorial_can_be_finished():
    lessons = (
        Path(__file__).parents[3] / "engine/games/dragon_raid/guide/tutorial.toml"
    ).read_text()
    moves = re.findall(r'move = "1 (.*?)"', lessons)
    taught = run("tutorial", "--plain", input="\n".join(["end", *moves]) + "\n")
    assert taught.returncode == 0
    assert taught.stdout.count("That is legal too") == 1
    assert "Now try a game against a bot" in taught.stdout
