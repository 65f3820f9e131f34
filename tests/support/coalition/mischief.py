"""These are the unfair things that the coalition may do, and the accidents of the seat."""

import trio

from dragonraid.p2p.net.messages import Accusation, Logged
from dragonraid.p2p.net.updates import Concede, Say, VoteToAdjourn
from support.coalition.forgery import cut
from support.coalition.plan import identity
from support.coalition.switchboard import false_status
from support.coalition.tricks import DEPARTURES, Tricks


def play_a_trick(coalition):
    """The coalition seldom gives up its last seat, since that leaves nothing to cheat with."""
    trick = coalition.random.choice(coalition.repertoire)
    costs_last_seat = trick in DEPARTURES and len(coalition.tricks.active()) < 2
    if not costs_last_seat or coalition.random.random() < 0.2:
        coalition.play_trick(trick)


def withhold_and_play_a_trick(coalition):
    """Act on what the seat has just sent, as if that had not come."""
    coalition.deaf_turns = coalition.random.randint(2, 4)
    play_a_trick(coalition)


def withhold(coalition):
    coalition.deaf_turns = coalition.random.randint(3, 10)


def rewind(coalition):
    random = coalition.random
    coalition.switchboard.hang_up()
    coalition.take_up(cut(random.choice(coalition.branches).records, random))
    coalition.deaf_turns = random.choice([0, 2, 6])


def fork(coalition):
    rewind(coalition)
    play_a_trick(coalition)


def go_back_to_the_seats_log(coalition):
    coalition.switchboard.hang_up()
    coalition.take_up(coalition.watch.own.records)


def garble_the_feed(coalition):
    """Drop, repeat and reorder the next records."""
    coalition.garble = lambda records: coalition.random.choices(records, k=len(records))


def stall(coalition):
    coalition.idle_until = trio.current_time() + coalition.random.choice([3, 10, 40])


def vanish(coalition):
    coalition.switchboard.hang_up()
    seconds = coalition.random.choice([0, 3, 10, 25])
    coalition.switchboard.away_until = trio.current_time() + seconds


def change_forwarder(coalition):
    """Leave the forwarding to the seat, or take it back. An organiser has to keep it."""
    switchboard = coalition.switchboard
    switchboard.hang_up()
    switchboard.forwards = not switchboard.forwards or bool(coalition.plan.terms.witness)


def send_false_status(coalition):
    if link := coalition.switchboard.forwarding:
        link.wire.post(false_status(coalition.plan, coalition.random))


def call_a_vote(coalition):
    """Ask the seat to time a member out. Its vote may be used at once, later or never."""
    if link := coalition.switchboard.forwarding:
        for record in coalition.watch.overheard.fitting(coalition.branch):
            coalition.branch.add(record)
        link.feed(coalition.branch)
        for timeout in coalition.tricks.time_out_a_member():
            link.put_to_the_vote(timeout)
            coalition.idle_until = trio.current_time() + 3 * coalition.plan.terms.clocks.grace
            coalition.repertoire.append(Tricks.time_out_a_member)


def accuse_a_member(coalition):
    """Show the seat, past its forwarder, two links that a member has signed for one step."""
    process, branch = coalition.person.process, coalition.branch
    if process and process.alive and (pair := coalition.tricks.two_links_for_one_step()):
        wire = process.ring(coalition.random.choice(coalition.plan.members))
        wire.post(Accusation(branch.table.id), *map(Logged, pair))


def echo_with_another_signature(coalition):
    """Send back one of the seat's own links, which a member has signed too."""
    own, plan = coalition.watch.own, coalition.plan
    member = coalition.random.choice(plan.members)
    for record in [each for each in own.records if each.signers == [plan.index]][-1:]:
        for link in coalition.switchboard.links:
            link.offer(record.signed(identity(member), member, own.table.id))


def ask_for_a_disclosure(coalition):
    if (file := coalition.forge()).table.result and not coalition.report.harm:
        coalition.person.disclose_on(file.records)


def crash_the_seat(coalition):
    """It crashes among its next few writes and messages."""
    if process := coalition.person.process:
        coalition.person.power_cut = coalition.random.random() < 0.7
        process.fuse = coalition.random.randrange(8)


def cut_the_power_and_fork(coalition):
    coalition.person.lose_power()
    fork(coalition)


def cut_the_power_and_withhold(coalition):
    """The seat may have forgotten what it has just sent, and choose again."""
    coalition.person.lose_power()
    withhold(coalition)


def put_the_seat_to_sleep(coalition):
    """No time passes for the seat. It wakes to dead links, and the game has gone on."""
    coalition.switchboard.sever()
    coalition.switchboard.forwards = True
    if coalition.random.random() < 0.5:
        coalition.play_fairly()
    if coalition.random.random() < 0.5:
        coalition.play_trick(Tricks.time_out_the_seat)
    else:
        play_a_trick(coalition)


def tempt_the_person(coalition):
    """They concede, talk, or agree to stop for the day."""
    command = coalition.random.choice([Concede(), Say("Well played."), VoteToAdjourn(True)])
    coalition.person.submit(command)
    if isinstance(command, VoteToAdjourn):
        coalition.play_trick(Tricks.vote_to_adjourn)


MISCHIEF = (
    play_a_trick,
    *[withhold_and_play_a_trick] * 3,
    withhold,
    rewind,
    *[fork] * 3,
    garble_the_feed,
    stall,
    vanish,
    change_forwarder,
    send_false_status,
    call_a_vote,
    accuse_a_member,
    echo_with_another_signature,
    ask_for_a_disclosure,
    crash_the_seat,
    cut_the_power_and_fork,
    cut_the_power_and_withhold,
    put_the_seat_to_sleep,
    tempt_the_person,
)
