"""The coalition's play: mostly fair, so that the game gets somewhere, and now and then not."""

from random import Random

import trio

from dragonraid.p2p.net.messages import Farewell
from dragonraid.p2p.net.updates import Concede, Say, VoteToAdjourn
from support.coalition.branch import Branch
from support.coalition.forgery import cut, forge
from support.coalition.switchboard import Switchboard, false_status, true_status
from support.coalition.tricks import DEPARTURES, TRICKS, Tricks

_MOMENT = 0.05  # Seconds between turns. On the virtual clock, the seat has then done all it can.
_LONGEST_PAUSE = 3
_CLOSING_TURNS = 30
_FORGERIES = 2


class Coalition:
    def __init__(self, plan, person, watch, seed, report):
        self._plan, self._person, self._watch, self._report = plan, person, watch, report
        self._random = random = Random(f"{seed}/coalition")
        self.switchboard = Switchboard(plan, person, watch, random, report)
        self._tricks = None
        self._branches = []
        """Every branch that it has played."""
        self._deaf_turns = 0
        """For so many turns more, it logs nothing that the seat has sent."""
        self._idle_until = 0
        self._garble = list
        # A seed that keeps to a few kinds of mischief goes deeper into each than an even mix.
        self._mischief = random.sample(self._MISCHIEF, random.randint(2, 7))
        self._repertoire = random.sample(TRICKS, random.randint(1, 6))
        if plan.terms.witness:
            self._repertoire += [Tricks.call_last_round] * random.choice([0, 4])
        self._rate = random.choice([0.1, 0.2, 0.35])
        self._lies_about_clocks = random.random() < 0.5

    @property
    def _branch(self):
        return self._tricks.branch

    async def play(self, turns):
        """Make mischief for so many turns, let the game end, and then forge other endings."""
        if (first := await self.switchboard.agree_on_a_charter()) is None:
            return
        self._take_up([first])
        calm = self._random.randrange(turns // 4)
        pause = _MOMENT
        for turn in range(turns + _CLOSING_TURNS):
            await trio.sleep(pause)
            if self._report.harm or self._person.content:
                break
            before = self._activity()
            self.switchboard.attend(self._branch, self._status())
            if turn >= turns:
                self._wind_up(hurry=turn >= turns + _CLOSING_TURNS // 2)
            elif turn >= calm and self._watch.own and self._random.random() < self._temptation():
                mischief = self._random.choice(self._mischief)
                self._report.count(f"mischief: {mischief.__name__.strip('_').replace('_', ' ')}")
                mischief(self)
            self._take_turn()
            pause = _MOMENT if self._activity() != before else min(4 * pause, _LONGEST_PAUSE)
        if self._watch.own and not self._report.harm:
            self._judge_all()

    def _activity(self):
        return len(self._watch.offered), len(self._watch.overheard.records), self.switchboard.links

    def _temptation(self):
        """The chance of mischief, which is greatest when the seat has just shown something."""
        overheard, link = self._watch.overheard, self.switchboard.forwarding
        if not (self.switchboard.hosted or (link and link.synced)):
            return self._rate / 4  # Or most of it would be spent on a seat that is not there.
        shown = any(map(overheard.shows_something, overheard.fitting(self._branch)))
        return self._rate * (2.5 if shown and not self._deaf_turns else 1)

    def _status(self):
        lying = self._lies_about_clocks
        return false_status(self._plan, self._random) if lying else true_status(self._plan)

    def _take_up(self, records):
        branch = Branch(records)
        self._tricks = Tricks(branch, self._plan, self._watch.overheard, self._random)
        self._branches.append(branch)

    def _take_turn(self):
        hosted, forwarding = self.switchboard.hosted, self.switchboard.forwarding
        if hosted:
            self._report.count("the seat forwarded")
            self._deaf_turns = 0
            self._follow_the_seat()
        if trio.current_time() < self._idle_until:
            return
        known = len(self._branch.records)
        self._play_fairly()
        if hosted:
            self._random.choice(hosted).offer(*self._branch.records[known:])
        if forwarding:
            forwarding.feed(self._branch, self._garble)
            self._garble = list
        if self._branch.table.ending and len(self._branch.records) == known:
            for link in self.switchboard.links:
                link.wire.post(Farewell())

    def _play_fairly(self):
        """Log what the seat has sent, and one link of the coalition's or all that it owes."""
        branch, tricks = self._branch, self._tricks
        if (link := self.switchboard.forwarding) and link.synced:
            self._deaf_turns = max(0, self._deaf_turns - 1)
        if not self._deaf_turns:
            pending = self._watch.overheard.fitting(branch)
            for record in self._random.sample(pending, len(pending)):
                branch.add(record)
        while (record := tricks.owed()) and branch.add(record) and self._random.random() < 0.85:
            pass
        if self._random.random() < 0.7:
            for record in tricks.endorsements():
                branch.add(record)

    def _follow_the_seat(self):
        """Go on from the log that the seat has, with nothing that it lacks."""
        own, branch = self._watch.own, self._branch
        for record in own.records:
            branch.add(record)
        if branch.table.head != own.table.head or len(branch.records) != len(own.records):
            self._take_up(own.records)

    def _play_trick(self, trick):
        """What the branch refuses is sometimes sent all the same."""
        for record in trick(self._tricks):
            taken = self._branch.add(record)
            if taken:
                self._report.count(f"trick: {trick.__name__.replace('_', ' ')}")
            if self.switchboard.hosted:
                self._random.choice(self.switchboard.hosted).offer(record)
            elif self.switchboard.forwarding and not taken and self._random.random() < 0.3:
                self.switchboard.forwarding.feed(self._branch)
                self.switchboard.forwarding.offer(record)

    def _wind_up(self, *, hurry):
        """Go back to the seat's log and let the game end there, so that the seat signs an end."""
        self._deaf_turns = self._idle_until = self.switchboard.away_until = 0
        own = self._watch.own
        if own and own.table.head not in self._branch.heads:
            self._go_back_to_the_seats_log()
        if hurry and not self._branch.table.ending:
            self._play_trick(self._random.choice(DEPARTURES))

    def _judge_all(self):
        for branch in (self._watch.own, *self._branches):
            self._watch.judge(branch)
        for _ in range(_FORGERIES):
            self._forge()

    def _forge(self):
        records = cut(self._random.choice([self._watch.own, *self._branches]).records, self._random)
        file = forge(records, self._plan, self._watch.overheard, self._random)
        self._watch.judge(file)
        return file

    # The kinds of mischief.

    def _trick(self):
        """The coalition seldom gives up its last seat, since that leaves nothing to cheat with."""
        trick, last_seat = self._random.choice(self._repertoire), len(self._tricks.active()) < 2
        if not (last_seat and trick in DEPARTURES) or self._random.random() < 0.2:
            self._play_trick(trick)

    def _withhold_and_trick(self):
        """Act on what the seat has just sent, as if that had not come."""
        self._deaf_turns = self._random.randint(2, 4)
        self._trick()

    def _withhold(self):
        self._deaf_turns = self._random.randint(3, 10)

    def _rewind(self):
        self.switchboard.hang_up()
        self._take_up(cut(self._random.choice(self._branches).records, self._random))
        self._deaf_turns = self._random.choice([0, 2, 6])

    def _fork(self):
        self._rewind()
        self._trick()

    def _go_back_to_the_seats_log(self):
        self.switchboard.hang_up()
        self._take_up(self._watch.own.records)

    def _garble_the_feed(self):
        """Drop, repeat and reorder the next records."""
        self._garble = lambda records: self._random.choices(records, k=len(records))

    def _hang_up(self):
        self.switchboard.hang_up()

    def _stall(self):
        self._idle_until = trio.current_time() + self._random.choice([3, 10, 40])

    def _vanish(self):
        self.switchboard.hang_up()
        self.switchboard.away_until = trio.current_time() + self._random.choice([3, 10, 25])

    def _change_forwarder(self):
        self.switchboard.hang_up()
        self.switchboard.forwards = not self.switchboard.forwards or bool(self._plan.terms.witness)

    def _send_false_status(self):
        if link := self.switchboard.forwarding:
            link.wire.post(false_status(self._plan, self._random))

    def _call_a_vote(self):
        """Ask the seat to time a member out. Its vote may be used at once, later or never."""
        if link := self.switchboard.forwarding:
            for record in self._watch.overheard.fitting(self._branch):
                self._branch.add(record)
            link.feed(self._branch)
            for timeout in self._tricks.time_out_a_member():
                link.put_to_the_vote(timeout)
                self._idle_until = trio.current_time() + self._plan.terms.clocks.grace * 3
                self._repertoire.append(Tricks.time_out_a_member)

    def _ask_for_a_disclosure(self):
        if (file := self._forge()).table.result and not self._report.harm:
            self._person.disclose_on(file.records)

    def _crash_the_seat(self):
        """It crashes now, or in the middle of what it does next."""
        if process := self._person.process:
            self._report.count("the seat was crashed")
            self._person.power_cut = self._random.random() < 0.7
            process.fuse = self._random.randrange(8)
            if not process.fuse:
                process.crash()

    def _crash_the_seat_and_fork(self):
        if process := self._person.process:
            self._person.power_cut = True
            process.crash()
            self._fork()

    def _crash_the_seat_and_withhold(self):
        """It may have forgotten what it has just sent, and choose again."""
        if process := self._person.process:
            self._person.power_cut = True
            process.crash()
            self._withhold()

    def _put_the_seat_to_sleep(self):
        """No time passes for the seat. It wakes to dead links, and the game has gone on."""
        for link in self.switchboard.links:
            self._random.choice([link.wire.go_dead, link.wire.hang_up, link.wire.hang_up])()
        self.switchboard.forwarding, self.switchboard.visits = None, []
        self.switchboard.forwards = True
        self._play_fairly()
        self._play_trick(self._random.choice([Tricks.time_out_the_seat, *self._repertoire]))

    def _tempt_the_person(self):
        """They concede, talk, or agree to stop for the day."""
        command = self._random.choice([Concede(), Say("Well played."), VoteToAdjourn(True)])
        self._person.submit(command)
        if isinstance(command, VoteToAdjourn):
            self._play_trick(Tricks.vote_to_adjourn)

    _MISCHIEF = (
        _trick,
        _withhold_and_trick,
        _withhold_and_trick,
        _withhold,
        _rewind,
        _fork,
        _fork,
        _go_back_to_the_seats_log,
        _garble_the_feed,
        _hang_up,
        _stall,
        _vanish,
        _change_forwarder,
        _send_false_status,
        _call_a_vote,
        _ask_for_a_disclosure,
        _crash_the_seat,
        _crash_the_seat_and_fork,
        _crash_the_seat_and_withhold,
        _put_the_seat_to_sleep,
        _tempt_the_person,
    )
