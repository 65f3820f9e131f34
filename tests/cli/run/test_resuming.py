"""Which seat `resume` takes up, and what `accept` tells."""

import pytest

from dragonraid.cli.run.resuming import seat_to_resume
from dragonraid.cli.system.output import Failure
from dragonraid.p2p.protocol.entries import Moved, Timeout, unsigned
from dragonraid.replays.sharing import disclose
from dragonraid.replays.store.home import Home
from support.circle import Circle

pytestmark = pytest.mark.usefixtures("toy")


def finished(countersignatures):
    circle = Circle(game="toy", level="random").finish()
    del circle.records[len(circle.records) - 2 + countersignatures :]
    return circle


@pytest.mark.parametrize("countersignatures", [0, 1])
def test_a_finished_game_that_lacks_a_signature_is_resumed_only_by_its_id(countersignatures):
    path = finished(countersignatures).save(Home(), 0)
    assert seat_to_resume(Home(), path.stem[:6], None).replay == path
    with pytest.raises(Failure, match="no unfinished game"):
        seat_to_resume(Home(), "", None)


def test_a_game_that_everyone_has_signed_is_not_resumed():
    path = finished(2).save(Home(), 0)
    with pytest.raises(Failure, match="no unfinished game"):
        seat_to_resume(Home(), path.stem[:6], None)


def test_a_seat_that_has_shown_its_cards_without_signing_the_end_is_not_resumed():
    disclose(Home(), path := finished(0).save(Home(), 0))
    with pytest.raises(Failure, match="disclosed your cards"):
        seat_to_resume(Home(), path.stem[:6], None)


def test_accept_tells_what_was_accepted_and_how_to_pass_it_on(call):
    circle = Circle(game="toy", level="random")
    circle.until(Moved, where=lambda _: circle.players[0].deciding)
    circle.log(circle.players[1].cosign(unsigned(Timeout(circle.table.head, (0,)))))
    path = circle.save(Home(), 0)
    assert call("accept", path.stem[:6]).stdout.splitlines() == [
        f"Ann has accepted this end of game {path.stem[:12]}:",
        "  Ann did not answer in time (a claimed timeout).",
        "  Place 1: Bob",
        "  Place 2: Ann",
        f"The result is now proved in {path}",
        "Send that file to the others, who add it to theirs with: dragonraid replays import FILE",
    ]
