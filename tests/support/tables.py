"""The tables at which every game is tested. Each game lists its own in a `tables.toml`."""

import tomllib
from pathlib import Path

from dragonraid.engine.registry import games


def _tables_of(game):
    path = Path(__file__).parents[1] / "engine/games" / game.name.replace("-", "_") / "tables.toml"
    for table in tomllib.loads(path.read_text())["tables"]:
        yield game, table.pop("players"), {name: str(value) for name, value in table.items()}


TABLES = [table for game in games() for table in _tables_of(game)]


def table_id(table):
    game, players, settings = table
    return ",".join([game.name, str(players), *(f"{k}={v}" for k, v in settings.items())])
