"""The real entrant against an organiser who signs false minutes."""

from dataclasses import replace

import pytest

from dragonraid.engine.errors import SetupError
from dragonraid.p2p.protocol.entries import Timeout
from dragonraid.replays.verifier import verify_file
from dragonraid.tournament import EventError, entrant_client
from dragonraid.tournament import minutes as m
from dragonraid.tournament.draw import commit
from dragonraid.tournament.entrant_files import EntrantFiles
from dragonraid.tournament.messages import Commit, Object, Reveal, Withdraw
from dragonraid.tournament.objections import MinutesChecker
from dragonraid.tournament.outline import outline
from dragonraid.tournament.results import proved_by
from dragonraid.tournament.verify import verify_folder
from support.circle import identity
from support.events import check_in, circle_at, part
from support.rogue import BOB, CY, Rogue, search, swapped

with_and_without_a_restart = pytest.mark.parametrize("restart", [False, True])


def evidence(rogue):
    """What `tournament verify` finds in the folder that Bob was told of."""
    [folder] = (path for path in (rogue.bob.home.root / "events").iterdir() if path.is_dir())
    assert str(folder) in (rogue.failure or " ".join(rogue.notices))
    assert rogue.messages(Object)
    with pytest.raises(EventError) as found:
        verify_folder(folder)
    return str(found.value)


def timed_out(rogue, signer):
    """Another copy of Bob's game, in which he is timed out at once; and its minute."""
    event = rogue.event
    circle = circle_at(rogue.signed[-1], [BOB, CY], level="random")
    bob = circle.table.keys.index(BOB.key)
    author = circle.players[-1 if signer == "organiser" else 1 - bob]
    circle.log(author.sign(Timeout(circle.table.head, (bob,))))
    for _ in circle.steps():
        pass
    rogue.served[circle.table.id] = circle.records
    return proved_by(circle.verdict(), event, event.state.table(1))


def test_an_entrant_reveals_only_for_a_closed_list_that_holds_its_own_commitment(tell):
    @tell
    async def story(world):
        rogue = Rogue(world, version=1, seeding="draw")
        await rogue.show()
        await rogue.show(rogue.check_in())
        await rogue.show(m.UnsignedCheckIn(0, BOB.key, commit(bytes(32))), m.Closed())
        assert (rogue.failure, rogue.messages(Reveal)) == (None, [])


@with_and_without_a_restart
def test_an_entrant_does_not_reveal_for_a_second_list(tell, restart):
    @tell
    async def story(world):
        rogue = Rogue(world, seeding="draw")
        await rogue.show()
        await rogue.show(rogue.check_in(), m.Closed())
        assert len(rogue.messages(Reveal)) == 1
        rogue.records.pop()
        await rogue.show(m.Entered("Di"), m.Closed(), restart=restart)
        assert len(rogue.messages(Reveal)) == 1
        assert evidence(rogue) == "Its organiser signed two different minutes with number 4."


def test_an_entrant_who_has_lost_the_minutes_still_reveals_only_once(tell):
    @tell
    async def story(world):
        rogue = Rogue(world, seeding="draw")
        await rogue.show()
        await rogue.show(rogue.check_in(), m.Closed())
        next(rogue.bob.home.root.rglob("event.minutes")).write_bytes(bytes(100))
        rogue.records.pop()
        await rogue.show(m.Entered("Di"), m.Closed(), restart=True)
        assert (len(rogue.messages(Reveal)), "second list" in rogue.failure) == (1, True)


def test_an_organiser_that_founds_again_with_its_key_gets_no_commitment(tell):
    @tell
    async def story(world):
        rogue = Rogue(world, seeding="draw")
        await rogue.show()
        rogue.found(date=1)
        await rogue.show(restart=True)
        assert len(rogue.messages(Commit)) == 1
        assert evidence(rogue) == "Its organiser signed two different minutes with number 0."


def test_an_entrants_value_is_not_fixed_by_the_two_keys(tmp_path):
    files = [EntrantFiles(tmp_path / name, bytes(16), BOB.key) for name in "ab"]
    assert len({each.notes.value for each in files}) == 2


@with_and_without_a_restart
def test_an_entrant_objects_if_its_part_is_left_out_and_plays_on(tell, restart):
    @tell
    async def story(world):
        rogue = Rogue(world, seeding="draw")
        await rogue.show()
        await rogue.show(rogue.check_in(), m.Closed())
        await rogue.show(rogue.start(None), restart=restart)
        [objection] = rogue.messages(Object)
        assert "leaves out the part" in objection.reason
        assert f"You object. {objection.reason}" in rogue.notices
        rogue.do(rogue.event.state.next_step())
        assert await rogue.propose()


@with_and_without_a_restart
@pytest.mark.parametrize(
    ("version", "lie", "words"),
    [
        (2, swapped, "is not that of its replay"),
        (2, lambda result: replace(result, timed_out=(0,)), "is not that of its replay"),
        (2, lambda result: m.Absent(1, (0,)), "does not fit the state of table 1"),
        (2, lambda result: m.Voided(1, 1), "no minute of the kind 'voided'"),
        (1, lambda result: m.Voided(1, 1), "a game that Cy made void, and the replay (proved)"),
    ],
    ids=["places", "timeout", "absent", "voided", "voided-in-version-1"],
)
def test_an_entrant_stops_at_a_minute_that_its_own_game_belies(tell, restart, version, lie, words):
    @tell
    async def story(world):
        rogue = Rogue(world, version)
        await rogue.begin()
        await rogue.show(lie(await rogue.play()), restart=restart)
        assert words in rogue.failure
        assert words in evidence(rogue)


@with_and_without_a_restart
def test_an_entrant_does_not_play_a_table_again_when_the_minutes_are_rewound(tell, restart):
    @tell
    async def story(world):
        rogue = Rogue(world)
        await rogue.begin()
        await rogue.play()
        rogue.records.pop()
        await rogue.show(restart=restart)
        assert "taken back minutes" in rogue.failure
        assert await rogue.propose() is None
        await rogue.show(m.Absent(1, (0,)))
        assert "two different minutes" in evidence(rogue)


def test_an_entrant_does_not_play_a_charter_at_a_table_for_which_it_was_not_signed(tell):
    @tell
    async def story(world):
        rogue = Rogue(world)
        await rogue.begin()
        unused = await rogue.propose()
        rogue.do(m.Absent(1, (1,)))
        await rogue.show(rogue.event.state.next_step(), m.Opened(2, unused))
        assert (rogue.played, "a game that is not its own" in rogue.failure) == ([], True)


@pytest.mark.parametrize("version", [1, 2])
def test_an_entrant_signs_no_charter_of_protocol_1(tell, version):
    @tell
    async def story(world):
        rogue = Rogue(world, version)
        await rogue.begin()
        assert await rogue.propose(change=lambda charter: replace(charter, protocol=1)) is None
        assert await rogue.propose()


def test_an_entrant_whose_key_is_entered_as_a_bot_stops(tell):
    @tell
    async def story(world):
        rogue = Rogue(world)
        del rogue.records[1:]
        await rogue.show(m.Entered("Bob", level="random", key=BOB.key))
        assert "that of a bot" in rogue.failure


def test_an_entrant_who_missed_the_end_fetches_it(tell):
    @tell
    async def story(world):
        rogue = Rogue(world)
        rogue.kept = 6
        await rogue.begin()
        await rogue.show(result := await rogue.play(), restart=True)
        verdict = verify_file(*rogue.bob.home.replays())
        assert (verdict.finished, verdict.head, rogue.messages(Object)) == (True, result.head, [])


def test_an_entrant_who_missed_the_end_is_not_deceived_about_it(tell):
    @tell
    async def story(world):
        rogue = Rogue(world)
        rogue.kept = 6
        await rogue.begin()
        await rogue.show(swapped(await rogue.play()))
        assert "organiser's own copy contradicts" in rogue.failure
        assert "is not that of its replay" in evidence(rogue)


def test_an_entrant_objects_to_a_result_whose_replay_is_withheld(tell):
    @tell
    async def story(world):
        rogue = Rogue(world)
        rogue.kept = 6
        await rogue.begin()
        result = await rogue.play()
        rogue.served[rogue.played[0]] = []
        await rogue.show(result)
        assert "shows no replay" in rogue.messages(Object)[0].reason
        assert evidence(rogue) == "The replay of table 1 is unfinished."


@pytest.mark.parametrize(
    ("kept", "signer", "words"),
    [
        (None, "organiser", "Your copy contradicts the minutes"),
        (6, "organiser", "without entries that your copy has"),
        (1, "opponent", "only claimed"),
    ],
)
def test_an_entrant_objects_to_a_game_that_is_cut_and_ended_by_a_timeout(tell, kept, signer, words):
    @tell
    async def story(world):
        rogue = Rogue(world)
        rogue.kept = kept
        await rogue.begin()
        await rogue.play()
        before = rogue.bob.home.replays()[0].read_bytes()
        await rogue.show(timed_out(rogue, signer))
        assert words in rogue.messages(Object)[0].reason
        assert rogue.bob.home.replays()[0].read_bytes() == before


def test_any_number_of_proposals_leave_one_seat_and_none_if_the_table_never_opens(tell):
    @tell
    async def story(world):
        rogue = Rogue(world)
        await rogue.begin()
        home, sizes = rogue.bob.home, set()
        for date in range(6):
            game = await rogue.propose(
                change=lambda charter, date=date: replace(charter, date=date)
            )
            assert [seat.seat_secret.game for seat in home.seats()] == [game]
            sizes.add(len(list(home.root.rglob("*"))))
        assert len(sizes) == 1
        await rogue.show(m.Absent(1, (1,)), restart=True)
        assert (home.seat_files(), home.replays(), rogue.failure) == ([], [], None)


def test_an_entrant_follows_only_so_many_minutes(tell, monkeypatch):
    monkeypatch.setattr(entrant_client, "MAX_MINUTES", 2000)

    @tell
    async def story(world):
        rogue = Rogue(world)
        await rogue.show(*[m.Paused(True), m.Paused(False)] * 20)
        assert "MB of minutes" in rogue.failure
        assert rogue.entrant_client.event.size <= 2000


def test_a_key_that_is_swapped_for_the_draw_and_back_gives_no_part_of_the_entrants(tell):
    @tell
    async def story(world):
        rogue, puppet, value = Rogue(world, seeding="draw"), identity(7), bytes(32)
        await rogue.show()
        await rogue.show(own := rogue.check_in())
        rogue.do(replace(check_in(rogue.event, 0, puppet, value), replaces=True), m.Closed())
        await rogue.show(rogue.start(part(rogue.event, puppet, value)), replace(own, replaces=True))
        assert "no part from you" in rogue.messages(Object)[0].reason
        assert "organiser alone. The draw has no part from Bob" in " ".join(
            outline(rogue.event).acts
        )


@pytest.mark.parametrize("version", [1, 2])
def test_an_unsigned_withdrawal_is_the_organisers_decision(tell, version):
    @tell
    async def story(world):
        rogue = Rogue(world, version)
        await rogue.show(m.Left(0, False, "at their own wish"))
        assert entrant_client.PUT_OUT in rogue.notices
        assert outline(rogue.event).acts[0].startswith("Bob is withdrawn by the organiser")


def test_a_signed_withdrawal_serves_once(tell):
    @tell
    async def story(world):
        rogue = Rogue(world)
        await rogue.show()
        rogue.entrant_client.withdraw()
        await rogue.show()
        await rogue.show(action := m.Withdrew(0, BOB.key, rogue.messages(Withdraw)[0].signature))
        assert outline(rogue.event).acts == ("Bob is withdrawn (at their own wish).",)
        assert entrant_client.PUT_OUT not in rogue.notices
        await rogue.show(m.Entered("Bob"), action)
        assert "withdrawal is not signed" in rogue.failure


def test_a_withdrawal_by_a_swapped_key_is_not_the_entrants_wish(tell):
    @tell
    async def story(world):
        rogue, puppet = Rogue(world), identity(7)
        await rogue.show()
        await rogue.show(
            replace(check_in(rogue.event, 0, puppet, bytes(32)), replaces=True),
            m.Withdrew(0, puppet.key, puppet.sign(rogue.event.withdrawal_message(puppet.key))),
            replace(rogue.check_in(), replaces=True),
        )
        assert entrant_client.PUT_OUT in rogue.notices
        assert "own wish" not in " ".join(outline(rogue.event).acts)


@pytest.mark.parametrize("entered_before", [False, True])
def test_terms_unfit_for_a_new_table_stop_only_a_new_entrant(tell, monkeypatch, entered_before):
    def refuse(game, material):
        raise SetupError("Those rules are old.")

    @tell
    async def story(world):
        rogue = Rogue(world)
        if entered_before:
            await rogue.begin()
        monkeypatch.setattr(entrant_client, "check_new_table", refuse)
        await rogue.show(restart=entered_before)
        if entered_before:
            assert await rogue.propose()
        else:
            await rogue.show()
            assert ("rules are old" in rogue.failure, rogue.messages(Commit)) == (True, [])


def test_an_entrant_follows_an_honest_event_through_restarts():
    assert len(set(search(1, hostility=0).rogue.played)) == 3


@pytest.mark.parametrize("seed", [2, 3, 4, 5, 7])
def test_no_rewritten_forked_or_replayed_minutes_deceive_an_entrant(seed):
    assert search(seed).cheats


async def no_objections(checker, event):
    return []


WITHOUT = {
    "comparing results": (MinutesChecker, "objections", no_objections),
    "keeping the minutes": (EntrantFiles, "keep_minutes", lambda files, records: None),
    "noting the list": (EntrantFiles, "note_reveal", lambda files, closing: True),
}


@pytest.mark.parametrize(
    ("defences", "seed", "finding"),
    [
        (["comparing results"], 5, "belie his game"),
        (["keeping the minutes"], 4, "one table twice"),
        (["keeping the minutes", "noting the list"], 7, "two lists"),
    ],
)
def test_the_search_finds_the_cheat_when_defences_are_taken_out(
    monkeypatch, defences, seed, finding
):
    for defence in defences:
        monkeypatch.setattr(*WITHOUT[defence])
    with pytest.RaisesGroup(pytest.RaisesExc(AssertionError, match=finding)):
        search(seed)
