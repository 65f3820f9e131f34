"""Every game between processes and in a tournament, and one that another package registers."""

import re
import shutil
from pathlib import Path

import pytest

from dragonraid.engine.registry import games
from support.processes import events, run, same_result

LOCAL = ("--listen", "127.0.0.1:0")
ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("game", games()[1:], ids=lambda game: game.name)
@pytest.mark.slow_after_first
def test_a_game_is_played_watched_and_resumed_between_processes(spawn, game):
    host = spawn("Ann", "host", game.name, "--name", "Ann", "--auto", "basic", *LOCAL)
    invite = host.expect("invite")["invite"]
    guest, watcher = spawn("Bob", "join", invite, "--name", "Bob"), spawn("Cy", "watch", invite)
    guest.type("yes")
    while (event := guest.expect("decide", "round"))["event"] == "decide" or event["round"] < 3:
        guest.type(event["default"]) if "default" in event else None
    guest.kill()
    _, verdict = same_result(host, spawn("Bob", "resume", "--auto", "basic"), watcher)
    assert verdict["incidents"] == []


@pytest.mark.parametrize("game", games()[1:], ids=lambda game: game.name)
@pytest.mark.slow_after_first
def test_a_game_can_be_a_tournaments(game):
    run(
        "tournament",
        "new",
        "Cup",
        "--format",
        "swiss",
        "--game",
        game.name,
        "--bots",
        2,
        "--players",
        2,
    )
    *_, event = events(run("tournament", "host", "Cup", *LOCAL, "--json"))
    assert (event["finished"], [row["army"] for row in event["standings"]]) == (True, [None, None])


def test_no_games_name_appears_below_the_screens():
    names = "|".join(game.name.replace("-", "[-_ ]") for game in games())
    for layer in ("p2p", "replays", "tournament"):
        for path in (ROOT / layer).rglob("*.py"):
            assert not re.search(names, path.read_text("utf-8"), re.IGNORECASE), path


@pytest.mark.slow
def test_another_package_registers_a_game_and_peers_play_it(tmp_path, spawn, monkeypatch):
    (metadata := tmp_path / "site" / "toy-1.dist-info").mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: toy\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(
        "[dragonraid.games]\ntoy = toy:GAME\nbad = no:GAME\nodd = toy:GAME\n"
    )
    shutil.copy(ROOT / "tests/support/toy.py", metadata.parent)
    monkeypatch.setenv("PYTHONPATH", str(metadata.parent))
    host = spawn("Ann", "host", "toy", "--name", "Ann", "--auto", "random", *LOCAL)
    guest = spawn("Bob", "join", host.expect("invite")["invite"], "--name", "Bob")
    guest.type("yes")
    assert "Cards: " in guest.expect("decide")["table"][-1]
    guest.type("8")
    result = guest.expect("result")
    assert result["head"] == host.expect("result")["head"]
    assert run("verify", result["replay"]).returncode == 0
    assert "cannot be loaded: No module named 'no'" in run("play", "bad").stderr
    assert "toy:GAME is no Game of that name" in run("play", "odd").stderr
    assert run("deck", "list").returncode == 0
    monkeypatch.delenv("PYTHONPATH")
    assert "needs the game 'toy'" in run("verify", result["replay"]).stderr


def test_a_deck_is_shown_as_a_list_that_can_be_edited_checked_and_played(tmp_path):
    assert len(events(run("deck", "list", "--json"))) >= 6
    listed, mine = run("deck", "show", "dragon-wars", "EMBER").stdout, tmp_path / "My Deck (2).txt"
    mine.write_text(listed, "utf-8")
    [deck] = events(run("deck", "check", "dragon-wars", mine, "--json"))
    assert deck["name"] == "my-deck-2"
    assert "deck my-deck-2" in run("play", "dragon-wars", "--deck", mine, "--plain").stdout
    name = next(iter(deck["cards"]))
    mine.write_text(listed.replace(name, f"{name}x", 1), "utf-8")
    refused = run("deck", "check", "dragon-wars", mine)
    assert (refused.returncode, f"did you mean {name}?" in refused.stderr) == (2, True)
