"""Bots named as `module:Class`: they play, they fail clearly, and only a command line loads one."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from dragonraid.engine.registry import games
from support.processes import events, same_result

MANUAL = (Path(__file__).parents[3] / "docs/bots.md").read_text("utf-8")
SHORT = ("--set", "rounds=1")
BOTS = """
from pathlib import Path

Path("imported").touch()


class Meek:
    def __init__(self, random):
        self.random = random

    def choose(self, view):
        return view.default


class Fragile(Meek):
    def choose(self, view):
        return view.default if Path("mended").exists() else 1 / 0


class Dove(Meek):
    def choose(self, view):
        peace = ("treaty", "offer draw", "accept")
        return next((move for move in view.choices if str(move) in peace), view.default)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", [each for each in sys.path if each])
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(BOTS)
    yield
    for module in ("mine", "mybot"):
        sys.modules.pop(module, None)


@pytest.fixture
def tripwire(tmp_path):
    """Call it, and from then on the module is within reach, and tells if it is imported."""

    def arm():
        Path("imported").unlink(missing_ok=True)
        sys.modules.pop("mine", None)
        sys.path.append(str(tmp_path))
        return lambda: Path("imported").exists()

    return arm


def test_a_draw_is_not_called_a_win(call):
    played = call("play", "siege", "--plain", "--auto", "mine:Dove", "--bot", "mine:Dove")
    assert ("A draw." in played.stdout, "Won by" in played.stdout) == (True, False)
    assert call("replays").stdout.count("(drew)") == 2


def test_the_manuals_examples_run(call, capsys):
    bot, environment = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    Path("mybot.py").write_text(bot)
    commands = re.findall(r"^dragonraid (.*)", MANUAL, re.MULTILINE)
    assert commands
    commands += (f"simulate {each.name} --bots mybot:Greedy,basic --games 1" for each in games())
    for command in commands:
        finished = call(*command.split())
        assert (finished.returncode, finished.stderr) == (0, ""), command
    exec(environment, {})
    assert len(capsys.readouterr().out.splitlines()) == 3


def test_a_simulation_gives_the_same_in_several_processes(call):
    command = ("simulate", "--bots", "mine:Meek, random", "--games", 4, *SHORT, "--json")
    [alone], [shared] = (events(call(*command, "--jobs", jobs)) for jobs in (1, 2))
    assert alone == shared


def test_a_failure_in_another_process_keeps_its_traceback(call):
    failed = call("simulate", "--bots", "mine:Fragile,random", "--jobs", 2)
    assert failed.returncode == 1
    assert re.findall(r'File ".*?(\w+\.py)"', failed.stderr) == ["mine.py"]


def test_a_game_outlives_its_bot_and_neither_its_files_nor_resume_import_it(call, tripwire):
    failed = call("play", "--bot", "mine:Fragile", "--auto", "mine:Meek", *SHORT)
    assert failed.returncode == 1
    assert re.findall(r'File ".*?(\w+\.py)"', failed.stderr) == ["mine.py"]
    assert "The bot mine:Fragile failed (ZeroDivisionError: division by zero)." in failed.stderr

    tripped = tripwire()
    refused = call("resume", "--auto", "basic")
    assert refused.returncode == 2
    assert re.fullmatch(r"The bot 'mine:Fragile' .* --bot\.\n", refused.stderr)
    [listed] = events(call("replays", "--json"))
    assert "is valid" in call("verify", listed["id"]).stdout
    assert call("export", listed["id"], "--format", "html").returncode == 0
    assert not tripped()

    Path("mended").touch()
    advice = shlex.split(re.search(r"'dragonraid (resume .*)'", failed.stderr)[1])
    assert events(call(*advice, "--auto", "basic", "--json"))[-1]["event"] == "result"
    assert tripped()


def test_a_guest_does_not_import_the_hosts_bot(spawn, tripwire):
    table = ("--players", 3, "--bots", 1, "--bot", "mine:Meek", "--listen", "127.0.0.1:0")
    host = spawn("Ann", "host", *table, *SHORT, "--auto", "mine:Meek")
    invite = host.expect("invite")["invite"]
    tripped = tripwire()
    same_result(host, spawn("Bob", "join", invite, "--name", "Bob", "--auto", "basic"))
    assert not tripped()


def test_an_event_imports_its_bots_only_when_the_command_line_names_them(call, tripwire):
    new = ("tournament", "new", "Cup", "--format", "single", *SHORT)
    founded = call(*new, "--bots", 2, "--bot", "mine:Meek", "--players", 2)
    assert "tournament host Cup --bot mine:Meek" in founded.stdout
    host = ("tournament", "host", "Cup", "--listen", "127.0.0.1:0")
    tripped = tripwire()
    assert "names it with --bot" in call(*host).stderr
    Path("roster.csv").write_text("name,bot\nAnn,mine:Meek\n")
    assert "must be built in" in call(*new, "--roster", "roster.csv").stderr
    assert not tripped()

    assert call(*host, "--bot", "mine:Meek").returncode == 0
    assert tripped()
    tripwire()
    assert call("tournament", "verify", "Cup").returncode == 0
    assert not tripped()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play --bot lost:Meek", "lost:Meek cannot be imported .*No module named 'lost'"),
        ("play --auto mine:Bold", "mine.py'> has no Bold"),
        ("simulate --bots mine:Path,random", "not a class with a method choose"),
        ("simulate --bots mine.py:Meek,random", "such as mybot:Bold"),
        ("simulate --bots broken:Meek,random", "SyntaxError.*broken.py, line 1"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused(call, command, words):
    Path("broken.py").write_text("class Meek(:")
    refused = call(*command.split())
    assert refused.returncode == 2
    assert re.search(words, refused.stderr), refused.stderr
