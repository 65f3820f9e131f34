"""These Hypothesis strategies damage good input, which reaches deeper code than noise does."""

import msgpack
from hypothesis import strategies as st

_LEAVES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 20) | st.integers(-(2**63), 2**64 - 1),
    st.floats(),
    st.text(max_size=8),
    st.binary(max_size=4),
    st.sampled_from([bytes(32), bytes(33), b"\xff" * 32, [], [[]], {}]),
)


@st.composite
def spliced(draw, samples):
    """One of the samples, with a stretch of its bytes replaced."""
    data = draw(st.sampled_from(samples))
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.integers(0, 4)) :]


@st.composite
def regrafted(draw, samples):
    """One of the msgpack samples, with one value replaced, dropped or doubled."""
    node = root = msgpack.unpackb(draw(st.sampled_from(samples)))
    index = draw(st.integers(0, len(node) - 1))
    while isinstance(node[index], list) and node[index] and draw(st.integers(0, 5)):
        node = node[index]
        index = draw(st.integers(0, len(node) - 1))
    node[index : index + 1] = draw(st.just([node[index]] * 2) | st.lists(_LEAVES, max_size=1))
    return msgpack.packb(root)


def flipped(data, at, bits=1):
    return data[:at] + bytes([data[at] ^ bits]) + data[at + 1 :]
