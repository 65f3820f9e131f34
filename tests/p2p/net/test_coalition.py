"""The search for cheats: it finds none, and it finds each known one once its defence is gone."""

from collections import Counter
from dataclasses import replace
from unittest.mock import ANY

import pytest

from dragonraid.p2p.net import lobby_guest, spoke
from dragonraid.p2p.net.clock import Clock
from dragonraid.p2p.net.lobby_guest import LobbyGuest
from dragonraid.p2p.net.local_players import LocalPlayers
from dragonraid.p2p.net.match import Match
from dragonraid.p2p.net.signed import SignedRecords
from dragonraid.p2p.net.spoke import Spoke
from dragonraid.p2p.protocol.chain import Chain
from dragonraid.p2p.protocol.grading import Grader
from dragonraid.p2p.protocol.table import Table
from dragonraid.p2p.protocol.versions import VERSIONS
from dragonraid.replays import sharing
from support.coalition import person
from support.coalition.plan import GAMES
from support.coalition.report import Harm
from support.coalition.search import search

# A change to the coalition or to the order of a peer's messages gives each seed another course.
# If a named seed then stops finding its cheat, the test says which seeds find it now.
SEEDS_TO_TRY_INSTEAD = range(0, 3000, 7)


def test_the_coalition_tries_everything_on_the_toy_game_and_does_no_harm():
    tally = Counter()
    # The seat has another role at each of these tables, and neighbouring seeds share a table.
    for seed in (first + later for first in (100, 225, 275, 325) for later in range(8)):
        report = search("toy", seed)
        assert report.harm is None, f"seed {seed}: {report.detail}"
        tally += report.tally
    expected = {
        "the seat was the host",
        "the seat was a guest in the lobby",
        "the seat was a seat of an event",
        "the seat forwarded",
        "the seat lost power",
        "the seat adjourned",
        "the seat disclosed",
        "the seat was asked to disclose",
        "the seat was offered a log that lacks its head",
        "the seat's game ended: played",
        "the seat's game ended: foul",
        "the seat's game ended: left",
        "the coalition decrypted a card",
        "a false charter was offered",
        "a file is proved",
        "a file is witnessed",
        "a file is claimed",
        "mischief: put the seat to sleep",
        "trick: time out the seat",
    }
    assert expected - tally.keys() == set()


@pytest.mark.parametrize("game", [game for game in GAMES if game != "toy"])
def test_the_coalition_does_no_harm_in_a_real_game(game):
    report = search(game, 6)
    assert report.harm is None, report.detail
    assert report.tally["the coalition decrypted a card"]
    assert report.tally["ten moves or more were played"]


def test_a_seed_always_takes_the_same_course():
    assert search("toy", 278) == search("toy", 278)


def as_in_version_1(patch, **rules):
    patch.setitem(VERSIONS, 2, replace(VERSIONS[2], **rules))


def take_any_branch(patch):
    patch.setattr(spoke, "may_switch", lambda *_: True)
    patch.setattr(SignedRecords, "are_all_on", lambda *_: True)


def send_without_storing(patch):
    patch.setattr(SignedRecords, "store", SignedRecords._remember)
    patch.setattr(LocalPlayers, "has_forgotten", lambda *_: False)


def let_a_departure_drop_the_stage(patch):
    as_in_version_1(patch, interruptions_wait=False)
    patch.setattr(SignedRecords, "dropped_from", lambda *_: False)


def let_the_last_round_restart_the_stage(patch):
    def call_last_round(table):
        table._dealer.call_last_round()
        table.main.turn("last round")
        table.main.restart(table._dealer.script())

    patch.setattr(Table, "_call_last_round", call_last_round)
    patch.setattr(SignedRecords, "dropped_from", lambda *_: False)


def disclose_on_any_ending(patch):
    own_seat = sharing.own_seat

    def disclose(home, path):
        def seat_of_that_file(*arguments):
            return replace(own_seat(*arguments), replay=path)

        patch.setattr(sharing, "own_seat", seat_of_that_file)
        sharing.disclose(home, path)

    patch.setattr(person, "disclose", disclose)


def sign_a_charter_unread(patch):
    patch.setattr(LobbyGuest, "_is_as_shown", lambda *_: True)


def forget_what_the_lobby_showed(patch):
    patch.setattr(LobbyGuest, "_check_players", lambda *_: None)


def sign_any_protocol(patch):
    patch.setattr(lobby_guest, "PROTOCOL", ANY)


def send_entries_unchecked(patch):
    patch.setattr(Table, "check", lambda *_, **__: None)


def believe_the_forwarders_clocks(patch):
    def adopt(spoke, banks, waited):
        clock = spoke._match.clock
        clock.adopt(banks, 0, clock.since)

    patch.setattr(Spoke, "_compare_clocks", adopt)


def charge_the_seat_until_its_move_is_logged(patch):
    patch.setattr(Clock, "note_move", lambda *_: None)


def prove_without_the_losers_signature(patch):
    patch.setattr(Grader, "has_signed", lambda *_: True)


def prove_an_early_end(patch):
    grade = Grader.grade
    patch.setattr(Grader, "grade", lambda grader, places, unaccepted: grade(grader, places, ()))


def countersign_ones_own_timeout(patch):
    def to_countersign(local_players):
        table = local_players.person.table
        signed = local_players.person.index in table.remarks.countersigned
        return table.head if table.result and not signed else None

    patch.setattr(LocalPlayers, "_to_countersign", to_countersign)


def spare_a_bots_runner(patch):
    as_in_version_1(patch, runner_forfeits=False)


def let_a_wrong_summary_void_the_game(patch):
    as_in_version_1(patch, wrong_summary_is_foul=False)


def hash_departures_one_by_one(patch):
    """Departing together and departing in turn then lead to one head."""
    turn, depart = Chain.turn, Table._depart

    def depart_in_turns(table):
        departing = sorted(table.departing, key=lambda player: player not in table.main.owing)

        def turn_for_each(chain, *_):
            for player in departing:
                turn(chain, "departure", bytes([player]))

        with patch.context() as inner:
            inner.setattr(Chain, "turn", turn_for_each)
            depart(table)

    patch.setattr(Table, "_depart", depart_in_turns)


def mistake_an_echo_for_a_lost_record(patch):
    def has_forgotten(local_players, record):
        return (
            not local_players.indices.isdisjoint(record.signers)
            and record not in local_players.signed
        )

    patch.setattr(LocalPlayers, "has_forgotten", has_forgotten)


def claim_unasked(patch):
    patch.setattr(Match, "claiming", True)


def log_a_claim_against_oneself(patch):
    patch.setattr(Match, "disputes", lambda *_: False)


CHEATS = [
    (take_any_branch, Harm.CARD, "toy", 1941),
    (take_any_branch, Harm.ROLL, "toy", 700),
    (send_without_storing, Harm.CARD, "toy", 4620),
    (send_without_storing, Harm.FOUL, "toy", 4176),
    (let_a_departure_drop_the_stage, Harm.CARD, "dragon-raid", 99),
    (let_the_last_round_restart_the_stage, Harm.CARD, "dragon-raid", 81),
    (let_the_last_round_restart_the_stage, Harm.ROLL, "toy", 75),
    (disclose_on_any_ending, Harm.CARD, "toy", 126),
    (sign_a_charter_unread, Harm.CHARTER, "toy", 333),
    (forget_what_the_lobby_showed, Harm.CHARTER, "toy", 333),
    (sign_any_protocol, Harm.CHARTER, "toy", 327),
    (send_entries_unchecked, Harm.FOUL, "dragon-wars", 18),
    (believe_the_forwarders_clocks, Harm.CLOCK, "toy", 6),
    (charge_the_seat_until_its_move_is_logged, Harm.CLOCK, "siege", 21),
    (prove_without_the_losers_signature, Harm.RESULT, "toy", 12),
    (prove_an_early_end, Harm.UNACCEPTED, "toy", 156),
    (countersign_ones_own_timeout, Harm.UNACCEPTED, "toy", 492),
    (spare_a_bots_runner, Harm.OWN_BOT, "toy", 282),
    (let_a_wrong_summary_void_the_game, Harm.VOID, "toy", 6),
    (hash_departures_one_by_one, Harm.TWO_STATES, "dragon-raid", 108),
    (mistake_an_echo_for_a_lost_record, Harm.OLD_COPY, "toy", 1012),
    (claim_unasked, Harm.TIMEOUT, "toy", 12),
    (log_a_claim_against_oneself, Harm.TIMEOUT, "toy", 405),
]


@pytest.mark.parametrize(("weaken", "harm", "game", "seed"), CHEATS)
def test_the_search_finds_a_cheat_once_its_defence_is_taken_out(
    monkeypatch, weaken, harm, game, seed
):
    assert search(game, seed).harm is None
    weaken(monkeypatch)
    if (found := search(game, seed).harm) is not harm:
        other = next((s for s in SEEDS_TO_TRY_INSTEAD if search(game, s).harm is harm), None)
        pytest.fail(f"Seed {seed} finds {found}. The first seed that finds {harm} is {other}.")


def test_rolls_that_are_heard_out_of_order_are_not_taken_for_a_second_try():
    report = search("toy", 11460)
    assert report.tally["the seat forwarded"]
    assert report.harm is None
