"""Whatever bytes come, they are refused or are a foul; nothing else goes wrong."""

import tracemalloc
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dragonraid.p2p import Malformed, Record, Refused, Table, Unsupported
from dragonraid.p2p.protocol.entries import ENTRIES, MAX_RECORD, Chat, Remark
from support.circle import Circle, identity
from support.mutations import regrafted, spliced


@cache
def game():
    return Circle().finish().records


@given(st.data())
def test_an_entry_that_decodes_encodes_to_the_same_value(data):
    bodies = [record.body for record in game()]
    body = data.draw(st.binary() | spliced(bodies) | regrafted(bodies))
    try:
        entry = ENTRIES.decode(body)
    except Malformed:
        return
    assert ENTRIES.decode(ENTRIES.encode(entry)) == entry


@settings(max_examples=40)
@given(st.data())
def test_a_signed_mutation_harms_only_its_signer(data):
    number = data.draw(st.integers(1, 20))
    table = Table(game()[0])
    for record in game()[1:number]:
        table.accept(record)
    [signer] = game()[number].signers
    body = data.draw(regrafted([game()[number].body]))
    with suppress(Refused):
        table.admit(Record(body).signed(identity(signer), signer, table.id))
    assert {incident.player for incident in table.incidents} <= {signer}


@given(st.data())
def test_a_mutated_charter_is_refused_or_opens_a_table(data):
    record = Record(data.draw(regrafted([game()[0].body])))
    for signer in (0, 1):
        record = record.signed(identity(signer), signer, b"")
    with suppress(Refused, Unsupported):
        assert Table(record).awaited


@pytest.mark.parametrize(
    "bomb",
    [
        b"\x91" * MAX_RECORD,
        b"\xdd\xff\xff\xff\xff",
        b"\xc6\xff\xff\xff\xff",
        b"\xdc\x08\x00" * (MAX_RECORD // 3),
        b"\xdc\x08\x00" + (b"\xdc\x00\x7f" + b"\x90" * 127) * 2048,
    ],
    ids=["deep", "long array", "long bytes", "deep and wide", "many arrays"],
)
def test_a_bomb_is_refused_in_little_memory(bomb):
    tracemalloc.start()
    with pytest.raises(Malformed):
        ENTRIES.decode(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 25_000_000


def test_chat_past_its_limit_is_malformed():
    assert ENTRIES.decode(ENTRIES.encode(Remark(1, Chat("é" * 300))))
    with pytest.raises(Malformed, match="301"):
        ENTRIES.decode(ENTRIES.encode(Remark(1, Chat("é" * 301))))
