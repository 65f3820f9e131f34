"""Dragon Raid positions drawn as text: a seat is `army | hand | Ambush | Battlefield`."""

import json

from dragonraid.engine.position import run_position


def position_file(seats, moves="", *, turn=1, battle=20, post="", chance=(), **options):
    lines = ['game = "dragon-raid"', f"turn = {turn}", f"battle = {battle}"]
    lines.append(f"moves = {json.dumps([move for move in moves.split(';') if move.strip()])}")
    lines += [f"post = {json.dumps(post.split())}", f"chance = {json.dumps(list(chance))}"]
    if post or options.get("posts"):
        options = {"deck": "tarot"} | options
    lines += ["[options]", *(f"{key} = {json.dumps(value)}" for key, value in options.items())]
    for seat in seats:
        army, *zones = seat.split("|")
        lines += ["[[seats]]", f"army = {int(army)}"]
        for key, zone in zip(("hand", "ambush", "field", "post"), zones, strict=False):
            lines.append(f"{key} = {json.dumps(zone.split())}")
    return "\n".join(lines) + "\n"


def check(before, moves, after, *, ends_with=None, **position):
    """The moves lead from one position to the other; `ends_with` is the Battle that is left."""
    outcome = run_position(position_file(before, moves, **position)).outcome
    assert "illegal" not in outcome, outcome
    zones = zip(outcome["hands"], outcome["ambushes"], outcome["fields"], strict=True)
    reached = [
        [army, *map(sorted, cards)] for army, cards in zip(outcome["armies"], zones, strict=True)
    ]
    assert reached == list(map(_read, after))
    assert ends_with in (None, outcome["battle"])


def refusal(before, moves, **position):
    """Why the last move is refused."""
    outcome = run_position(position_file(before, moves, **position)).outcome
    assert outcome.get("illegal") == len(moves.split(";")), outcome
    return outcome["reason"]


def _read(seat):
    army, *zones = [*seat.split("|"), "", "", ""][:4]
    return [int(army), *(sorted(zone.split()) for zone in zones)]
