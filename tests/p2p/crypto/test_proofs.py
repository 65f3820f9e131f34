"""Each proof holds for its own statement and context, and for nothing else."""

from collections import Counter
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from hashlib import sha256
from itertools import permutations

import pytest

from dragonraid.p2p.crypto.batch import Batch, FalseBatch
from dragonraid.p2p.crypto.elgamal import Cipher, ProvedKey, ProvedRelock, ProvedShares
from dragonraid.p2p.crypto.group import IDENTITY, ORDER, G, Point, secret_times
from dragonraid.p2p.crypto.hashing import RandomStream
from dragonraid.p2p.crypto.shuffle import ProvedShuffle
from dragonraid.p2p.protocol.codec import Codec

CONTEXT, SECRET, OTHER_SECRET = b"context", 7, 11
KEY = secret_times(SECRET, G)
JOINT = KEY + secret_times(OTHER_SECRET, G)
FACES = ("2d", "Kh", "Dr", "Dr")
CARDS = tuple(Cipher.face_up(face).remasked(JOINT, r) for r, face in enumerate(FACES, 2))
HELD = Cipher.face_up("As").remasked(KEY, 5)


def randomness():
    return RandomStream(b"seed")


# Each proof, with the arguments for which it holds.
PROOFS = {
    "key": (ProvedKey.make(SECRET, CONTEXT, randomness()), (CONTEXT,)),
    "shares": (ProvedShares.make(SECRET, CARDS, CONTEXT, randomness()), (KEY, CARDS, CONTEXT)),
    "relock": (
        ProvedRelock.make(SECRET, HELD, JOINT, CONTEXT, randomness()),
        (KEY, HELD, JOINT, CONTEXT),
    ),
    "shuffle": (ProvedShuffle.make(CARDS, JOINT, CONTEXT, randomness()), (CARDS, JOINT, CONTEXT)),
}

# SHA-256 of each proof's encoding. They pin the derivations, which every replay depends on.
VECTORS = {
    "key": "0a70b10a496cf0e7b2134bfad87567bbd66bab6dd63134dbf0d2554491107415",
    "shares": "f8deb00f590e8774eaa0021b8a77dc2753530edb9eee98c8667d1a4f5a29c5ea",
    "relock": "c7acdb5d75b20acb0831eb079e7b01b273b16ff58874a9001dd86d25a423891c",
    "shuffle": "9a7ef5f596c986578759f85396563b1446ba14825dbf5fc6e2e899cdd110f0c4",
}


def altered(value, resize=True):
    """Every value that differs from this one in one field, or in a tuple's length or order."""
    if isinstance(value, Point):
        yield from (value + G, -value, IDENTITY)
    elif isinstance(value, int):
        yield from ((value + 1) % ORDER, 0)
    elif isinstance(value, bytes):
        yield value + b"!"
    elif is_dataclass(value):
        for field in fields(value):
            for other in altered(getattr(value, field.name)):
                yield replace(value, **{field.name: other})
    else:
        for index, item in enumerate(value):
            yield from ((*value[:index], other, *value[index + 1 :]) for other in altered(item))
        if resize:
            yield from {value[:-1], value + value[-1:], value[::-1]} - {value}


@pytest.mark.parametrize("kind", PROOFS)
class TestEachProof:
    def test_it_holds(self, kind):
        proof, statement = PROOFS[kind]
        assert proof.holds(*statement)

    def test_it_fails_with_any_field_altered(self, kind):
        proof, statement = PROOFS[kind]
        assert {forged.holds(*statement) for forged in altered(proof)} == {False}

    def test_it_fails_for_any_other_statement_or_context(self, kind):
        proof, statement = PROOFS[kind]
        assert {proof.holds(*other) for other in altered(statement, resize=False)} == {False}

    def test_it_matches_its_vector(self, kind):
        proof, _ = PROOFS[kind]
        assert sha256(Codec(type(proof)).encode(proof)).hexdigest() == VECTORS[kind]


def unlock(card):
    return card.without(card.share(SECRET)).without(card.share(OTHER_SECRET)).body


def test_a_shuffle_keeps_the_faces_and_shares_no_ciphertext():
    shuffled = PROOFS["shuffle"][0].cards
    assert Counter(map(unlock, shuffled)) == Counter(Cipher.face_up(f).body for f in FACES)
    assert not set(shuffled) & set(CARDS)


@pytest.mark.parametrize("cheat", ["swap", "double", "split"])
def test_the_honest_prover_cannot_prove_a_false_shuffle(cheat):
    pi, rho = [2, 0, 3, 1], [3, 4, 5, 6]
    if cheat == "double":
        pi[0] = 0
    new = [CARDS[source].remasked(JOINT, r) for source, r in zip(pi, rho, strict=True)]
    if cheat == "swap":
        new[0] = Cipher.face_up("As").remasked(JOINT, 3)
    if cheat == "split":  # The cards' sum is unchanged.
        new[:2] = replace(new[0], body=new[0].body + G), replace(new[1], body=new[1].body - G)
    proof = ProvedShuffle.prove(CARDS, tuple(new), pi, rho, JOINT, CONTEXT, randomness())
    assert not proof.holds(CARDS, JOINT, CONTEXT)


def test_shares_made_with_another_secret_fail():
    assert not ProvedShares.make(OTHER_SECRET, CARDS, CONTEXT, randomness()).holds(
        KEY, CARDS, CONTEXT
    )


def test_a_card_stays_locked_until_every_key_is_off():
    card, face = CARDS[0], Cipher.face_up(FACES[0]).body
    assert card.without(card.share(SECRET)).body != face
    assert unlock(card) == face


def test_a_relocked_card_keeps_its_face_under_the_joint_key():
    assert unlock(PROOFS["relock"][0].card) == Cipher.face_up("As").body


def test_the_zero_key_has_no_proof():
    assert not ProvedKey.make(0, CONTEXT, randomness()).holds(CONTEXT)


def test_permutations_are_uniform():
    stream = randomness()
    counts = Counter(tuple(stream.permutation(4)) for _ in range(4800))
    assert set(counts) == set(permutations(range(4)))
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 49.7  # χ², 23, 0.999


def shuffle_chain(length):
    cards = CARDS
    for number in range(length):
        shuffle = ProvedShuffle.make(cards, JOINT, CONTEXT, RandomStream(bytes([number])))
        yield shuffle, cards
        cards = shuffle.cards


def batch_holds(shuffles):
    with suppress(FalseBatch):
        with Batch() as batch:
            said = [each.holds(old, JOINT, CONTEXT, batch.add) for each, old in shuffles]
        return all(said)
    return False


def test_a_batch_holds_only_if_each_shuffle_in_it_does():
    first, (middle, old), last = chain = list(shuffle_chain(3))
    assert batch_holds(chain)
    assert {batch_holds([first, (each, old), last]) for each in altered(middle)} == {False}


def test_two_false_shuffles_cannot_cancel_in_a_batch():
    [(shuffle, old)] = shuffle_chain(1)
    tau = shuffle.multi.tau
    pair = [replace(shuffle, multi=replace(shuffle.multi, tau=tau + by)) for by in (1, -1)]
    assert not batch_holds([(each, old) for each in pair])


@pytest.mark.parametrize(
    ("error", "raised"), [(LookupError, FalseBatch), (KeyboardInterrupt, KeyboardInterrupt)]
)
def test_a_false_batch_is_raised_in_place_of_any_error_but_an_interrupt(error, raised):
    def trust():
        with Batch() as batch:
            batch.add([(1, G)])
            raise error

    with pytest.raises(raised):
        trust()
