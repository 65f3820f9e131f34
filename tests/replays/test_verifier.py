from contextlib import suppress
from functools import cache
from io import BytesIO
from itertools import accumulate
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dragonraid.p2p.protocol.entries import Chat, Moved
from dragonraid.replays import NotAReplay, verify
from dragonraid.replays.format import MAX_FILE, REPLAY
from dragonraid.replays.framing import END, frame
from support.circle import Circle, charter, replay_of, signed_by_all
from support.mutations import flipped, spliced


@cache
def game():
    circle = Circle()
    circle.until(Moved)
    circle.log(circle.players[0].remark(Chat("good luck")))
    return circle.finish().records


@cache
def tiny_game():
    """Small enough to change every byte of."""
    circle = Circle()
    circle.log(circle.honest())
    circle.log(circle.players[1].cosign(type(circle.records[0])(b"junk")))
    return circle.finish().records


def check(data):
    return verify(BytesIO(data))


def framed(payloads):
    return REPLAY.header + b"".join(map(frame, payloads)) + END


def test_an_honest_game_is_valid_and_finished():
    verdict = check(replay_of(game()))
    assert (verdict.valid, verdict.finished, verdict.entries) == (True, True, len(game()))


def test_any_changed_byte_of_a_file_is_noticed():
    data = replay_of(tiny_game())
    assert check(data).finished
    for at in range(len(REPLAY.header), len(data)):
        assert not check(flipped(data, at)).valid


@pytest.mark.parametrize(("records", "samples"), [(tiny_game, 10_000), (game, 2)])
def test_a_changed_entry_is_named_even_with_its_checksum_mended(records, samples):
    payloads, random = [record.encode() for record in records()], Random(1)
    for number, payload in enumerate(payloads):
        for at in random.sample(range(len(payload)), min(samples, len(payload))):
            changed = flipped(payload, at, 1 << random.randrange(8))
            with suppress(NotAReplay):  # The charter now names another game or version.
                verdict = check(framed([*payloads[:number], changed, *payloads[number + 1 :]]))
                assert (verdict.entry, verdict.finished) == (number, False)


def test_a_file_cut_anywhere_is_unfinished_and_has_no_result():
    data = replay_of(tiny_game())
    cuts = [data[:size] for size in range(1, len(data), 3)]
    whole = replay_of(game())
    ends = list(accumulate((len(frame(r.encode())) for r in game()), initial=len(REPLAY.header)))
    for cut in cuts + [whole[:end] for end in ends[::5] + ends[-4:]]:
        verdict = check(cut)
        assert (verdict.valid, verdict.finished, verdict.result) == (True, False, None)


def test_entries_cannot_be_dropped_repeated_or_reordered():
    records = game()
    move = next(n for n, record in enumerate(records) if b"sortie" in record.body[40:] and n)
    before, (one, two), after = records[:move], records[move : move + 2], records[move + 2 :]
    for middle, bad in (([two], move), ([one, one, two], move + 1), ([two, one], move)):
        assert check(replay_of([*before, *middle, *after])).entry == bad


def test_nothing_may_follow_the_end():
    assert not check(replay_of(game()) + b"\0").valid


@pytest.mark.parametrize(
    ("data", "sentence"),
    [
        (b"", "is empty"),
        (b"hello, world, and more", "is not a dragonraid replay"),
        (REPLAY.header.replace(b"\r\n", b"\n"), "is not a dragonraid replay"),
        (REPLAY.magic + b"\0\2", "format version 2.*upgrade"),
        (replay_of([signed_by_all(charter(2, {}, rules=7))]), "version 7 of the rules"),
    ],
    ids=["empty", "text", "copied as text", "newer format", "newer rules"],
)
def test_what_cannot_be_read_gets_one_sentence(data, sentence):
    with pytest.raises(NotAReplay, match=sentence):
        check(data)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("w+b") as file:
        file.write(REPLAY.header)
        file.truncate(MAX_FILE + 1)
        file.seek(0)
        with pytest.raises(NotAReplay, match="400 MB"):
            verify(file)


@settings(max_examples=300)
@given(st.data())
def test_any_bytes_get_a_verdict_or_a_sentence(data):
    whole = replay_of(tiny_game())
    damaged = data.draw(spliced([whole]) | st.binary().map(REPLAY.header.__add__))
    with suppress(NotAReplay):
        assert check(damaged).finished == (damaged == whole)
