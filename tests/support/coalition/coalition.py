"""The coalition mostly plays fairly, so that the game gets somewhere, and sometimes cheats."""

from random import Random

import trio

from dragonraid.p2p.net.messages import Farewell
from support.coalition.branch import Branch
from support.coalition.forgery import cut, depart_in_both_orders, forge
from support.coalition.mischief import MISCHIEF, go_back_to_the_seats_log
from support.coalition.switchboard import Switchboard, false_status, true_status
from support.coalition.tricks import DEPARTURES, TRICKS, Tricks

_MOMENT = 0.05  # Seconds between turns. On the virtual clock, the seat has then done all it can.
_LONGEST_PAUSE = 3
_CLOSING_TURNS = 30
_FORGERIES = 2


class Coalition:
    def __init__(self, plan, person, watch, seed, report):
        self.plan, self.person, self.watch, self.report = plan, person, watch, report
        self.random = random = Random(f"{seed}/coalition")
        self.switchboard = Switchboard(plan, person, watch, random, report)
        self.tricks = None
        self.branches = []
        """Every branch that it has played."""
        self.deaf_turns = 0
        """For so many turns more, it logs nothing that the seat has sent."""
        self.idle_until = 0
        self.garble = list
        # A seed that keeps to a few kinds of mischief goes deeper into each than an even mix.
        self._mischief = random.sample(MISCHIEF, random.randint(2, 7))
        self.repertoire = random.sample(TRICKS, random.randint(1, 6))
        if plan.terms.witness:
            self.repertoire += [Tricks.call_last_round] * random.choice([0, 4])
        self._rate = random.choice([0.1, 0.2, 0.35])
        self._lies_about_clocks = random.random() < 0.5

    @property
    def branch(self):
        return self.tricks.branch

    async def play(self, turns):
        """Make mischief for so many turns, let the game end, and then forge other endings."""
        if (first := await self.switchboard.agree_on_a_charter()) is None:
            return
        self.take_up([first])
        calm = self.random.randrange(turns // 4)
        pause = _MOMENT
        for turn in range(turns + _CLOSING_TURNS):
            await trio.sleep(pause)
            if self.report.harm or self.person.content:
                break
            before = self._activity()
            self.switchboard.attend(self.branch, self._status())
            if turn >= turns:
                self._wind_up(hurry=turn >= turns + _CLOSING_TURNS // 2)
            elif turn >= calm and self.watch.own and self.random.random() < self._temptation():
                mischief = self.random.choice(self._mischief)
                self.report.count(f"mischief: {mischief.__name__.replace('_', ' ')}")
                mischief(self)
            elif self._is_stuck():
                go_back_to_the_seats_log(self)
            self._take_turn()
            pause = _MOMENT if self._activity() != before else min(4 * pause, _LONGEST_PAUSE)
        if self.watch.own and not self.report.harm:
            self._judge_all()

    def _activity(self):
        return len(self.watch.offered), len(self.watch.overheard.records), self.switchboard.links

    def _is_stuck(self):
        """Whether to give up a branch that the seat has seen and not taken."""
        own = self.watch.own
        parted = own and own.table.head not in self.branch.heads
        return parted and not self.deaf_turns and self.random.random() < 0.1

    def _temptation(self):
        """The chance of mischief, which is greatest when the seat has just shown something."""
        overheard, link = self.watch.overheard, self.switchboard.forwarding
        if not (self.switchboard.hosted or (link and link.synced)):
            return self._rate / 4  # Or most of it would be spent on a seat that is not there.
        shown = any(map(overheard.shows_something, overheard.fitting(self.branch)))
        return self._rate * (2.5 if shown and not self.deaf_turns else 1)

    def _status(self):
        lying = self._lies_about_clocks
        return false_status(self.plan, self.random) if lying else true_status(self.plan)

    def take_up(self, records):
        branch = Branch(records)
        self.tricks = Tricks(branch, self.plan, self.watch.overheard, self.random)
        self.branches.append(branch)

    def _take_turn(self):
        hosted, forwarding = self.switchboard.hosted, self.switchboard.forwarding
        if hosted:
            self.report.count("the seat forwarded")
            self.deaf_turns = 0
            self._follow_the_seat()
        if trio.current_time() < self.idle_until:
            return
        known = len(self.branch.records)
        self.play_fairly()
        if hosted:
            self.random.choice(hosted).offer(*self.branch.records[known:])
        if forwarding:
            forwarding.feed(self.branch, self.garble)
            self.garble = list
        if self.branch.table.ending and len(self.branch.records) == known:
            for link in self.switchboard.links:
                link.wire.post(Farewell())

    def play_fairly(self):
        """Log what the seat has sent, and one link of the coalition's or all that it owes."""
        branch, tricks = self.branch, self.tricks
        if (link := self.switchboard.forwarding) and link.synced:
            self.deaf_turns = max(0, self.deaf_turns - 1)
        if not self.deaf_turns:
            pending = self.watch.overheard.fitting(branch)
            for record in self.random.sample(pending, len(pending)):
                branch.add(record)
        while (record := tricks.owed()) and branch.add(record) and self.random.random() < 0.85:
            pass
        if self.random.random() < 0.7:
            for record in tricks.endorsements():
                branch.add(record)

    def _follow_the_seat(self):
        """Go on from the log that the seat has, with nothing that it lacks."""
        own, branch = self.watch.own, self.branch
        for record in own.records:
            branch.add(record)
        if branch.table.head != own.table.head or len(branch.records) != len(own.records):
            self.take_up(own.records)

    def play_trick(self, trick):
        """What the branch refuses is sometimes sent all the same."""
        for record in trick(self.tricks):
            taken = self.branch.add(record)
            if taken:
                self.report.count(f"trick: {trick.__name__.replace('_', ' ')}")
            if self.switchboard.hosted:
                self.random.choice(self.switchboard.hosted).offer(record)
            elif self.switchboard.forwarding and not taken and self.random.random() < 0.3:
                self.switchboard.forwarding.feed(self.branch)
                self.switchboard.forwarding.offer(record)

    def _wind_up(self, *, hurry):
        """Go back to the seat's log and let the game end there, so that the seat signs an end."""
        self.deaf_turns = self.idle_until = self.switchboard.away_until = 0
        own = self.watch.own
        if own and own.table.head not in self.branch.heads:
            go_back_to_the_seats_log(self)
        if hurry and not self.branch.table.ending:
            self.play_trick(self.random.choice(DEPARTURES))

    def _judge_all(self):
        if self.watch.own.table.served["moves"] >= 10:
            self.report.count("ten moves or more were played")
        for branch in (self.watch.own, *self.branches):
            self.watch.judge(branch)
        for _ in range(_FORGERIES):
            self.forge()
        if len(self.plan.players) > 3:  # With fewer, the second departure ends the game.
            records = self.watch.own.records[: self.random.randint(1, len(self.watch.own.records))]
            for twin in depart_in_both_orders(
                records, self.plan, self.watch.overheard, self.random
            ):
                self.watch.judge(twin)

    def forge(self):
        records = cut(self.random.choice([self.watch.own, *self.branches]).records, self.random)
        file = forge(records, self.plan, self.watch.overheard, self.random)
        self.watch.judge(file)
        return file
