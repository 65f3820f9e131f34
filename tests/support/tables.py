"""The tables at which every game is tested: players and settings."""

from dragonraid.engine import games

_TABLES = {
    "dragon-raid": [
        (2, {}),
        (3, {"preset": "quick"}),
        (6, {"decks": "1", "rounds": "2"}),
        (2, {"deck": "tarot", "arcana_limit": "3", "rounds": "6"}),
        (4, {"deck": "tarot", "arcana_limit": "3", "posts": "separate", "rounds": "3"}),
        (3, {"deck": "mixed", "dice": "2", "rounds": "3"}),
        (3, {"deck": "poster", "scoring": "poker", "rounds": "3"}),
        (4, {"teams": "on", "deck": "tarot", "arcana_limit": "2", "rounds": "3"}),
        (2, {"hands": "2", "deck": "mixed", "arcana": "off", "rounds": "3"}),
        (12, {"deck": "tarot", "rounds": "1"}),
    ]
}

TABLES = [
    (game, players, settings)
    for game in games()
    for players, settings in _TABLES.get(game.name, [(game.usual_players({}), {})])
]


def table_id(table):
    game, players, settings = table
    return ",".join([game.name, str(players), *(f"{k}={v}" for k, v in settings.items())])
