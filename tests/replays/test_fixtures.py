"""Files of each released format, which every later version must open with the same result.

`fixtures/format-N` is a data folder. Files may be added to one, but never changed.
"""

import json
import shutil
from pathlib import Path

import pytest

from dragonraid.engine import games
from dragonraid.replays import Playback
from dragonraid.replays.home import Home
from dragonraid.replays.library import Library, Query
from dragonraid.replays.verifier import verify_file
from dragonraid.tournament import verify_folder
from dragonraid.tournament.store import Store


@pytest.fixture(params=sorted((Path(__file__).parent / "fixtures").iterdir()), ids=lambda p: p.name)
def expected(request, home):
    shutil.copytree(request.param, home)
    return json.loads((home / "expected.json").read_text())


def test_each_games_replay_has_its_result_and_its_players_cards(expected, home):
    assert expected["replays"].keys() == {game.name for game in games()}
    for each in expected["replays"].values():
        verdict = verify_file(path := home / "replays" / each["file"])
        assert (verdict.valid, verdict.head.hex()) == (True, each["head"])
        assert [list(verdict.result.places), list(verdict.result.scores)] == each["result"]
        cards = Playback(path, Home()).load().moments[each["moment"]].state.cards.faces
        assert [face for face in cards if face] == each["cards"]


def test_the_library_and_the_tournament_store_open(expected, home):
    assert [each.game.id for each in Library(Home()).search(Query())] == expected["library"]
    for event in (Store(Home()).load("Cup"), verify_folder(home / "cup")):
        assert event.head.hex() == expected["event"]["head"]
        assert [[row.entrant, row.place, row.army] for row in event.state.standings()] == expected[
            "event"
        ]["standings"]
