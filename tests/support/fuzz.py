"""Coverage-guided fuzzing of one reader: `python -m support.fuzz READER [libFuzzer's flags]`."""

import sys
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import atheris

with atheris.instrument_imports(include=["dragonraid"]):
    from dragonraid.engine.errors import MalformedMove
    from dragonraid.engine.registry import games
    from dragonraid.p2p import Malformed, Record, Refused, Table
    from dragonraid.p2p.net import invite as invites
    from dragonraid.p2p.net import messages as m
    from dragonraid.p2p.net.errors import BadInvite
    from dragonraid.replays import NotAReplay, verify
    from support.circle import Circle, identity, replay_of

    GAMES = games()

RECORDS = Circle().finish().records


def frame(data):
    with suppress(Malformed):
        m.MESSAGES.encode(m.MESSAGES.decode(data))


def entry(data):
    """The input is signed, so that it reaches the checks behind the signature."""
    table = Table(RECORDS[0])
    with suppress(Refused):
        table.admit(Record(data).signed(identity(0), 0, table.id))


def invite(data):
    """The input is also tried with a true checksum, which the fuzzer would never find."""
    for text in (
        data.decode(errors="replace"),
        "dr1-" + invites._spell(data + crc32(data).to_bytes(4)),
    ):
        with suppress(BadInvite):
            str(invites.Invite.parse(text))


def notation(data):
    for game in GAMES:
        try:
            move = game.parse(data.decode(errors="replace"))
        except MalformedMove:
            continue
        assert game.parse(str(move)) == move


def replay(data):
    """The input is read as a whole file, and as a charter in a sound frame."""
    for content in (data, replay_of([Record(data)])):
        with suppress(NotAReplay):
            verify(BytesIO(content))


def playthrough_moves():
    paths = (Path(__file__).parents[1] / "engine").glob("*/playthrough.txt")
    lines = (line for path in paths for line in path.read_bytes().splitlines())
    return {line[4:] for line in lines if line.startswith(b"P")}


SEEDS = {
    frame: map(
        m.MESSAGES.encode,
        [
            m.Join(b"s", "Ann"),
            m.Logged(RECORDS[1]),
            m.LobbyState(Table(RECORDS[0]).charter.terms, 2, (), True),
        ],
    ),
    entry: (record.body for record in RECORDS if len(record.body) < 2000),
    invite: [bytes(25) + b"\0\1\2\3\4\5\6\x06\3abc\0\1", b"dr1-abc"],
    notation: playthrough_moves(),
    replay: [replay_of(RECORDS[:3]), RECORDS[0].body],
}

if __name__ == "__main__":
    reader = next(each for each in SEEDS if each.__name__ == sys.argv[1])
    with TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[reader]):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], reader)
        atheris.Fuzz()
