"""Players, masters, strangers and the clock act at random on every variant. JUDGE_WALKS sets how many walks."""

import os
from random import Random

import pytest

from judge import games
from judge.host.clock import timing
from judge.host.game import Rank, Stage
from judge.host.seats import seating
from tests.support.office import GM
from tests.support.table import Table

WALKS = int(os.environ.get("JUDGE_WALKS", "2"))
STEPS = 70
PEOPLE = [f"person{number}@example.org" for number in range(5)]

PLAYERS_LINES = [
    *["resign"] * 6,
    "",
    "set wait",
    "set no wait",
    "set draw",
    "set address {person}",
    "set address {me}, {person}\nresign",
    "set absence {day}",
    "set no absence {day}",
    "broadcast\nHello",
    "GO",
    "eog\nFarewell\nendpress",
    "my games",
    "list\nsummary\nresults",
    "try\nA Par-Bur",
    "process",
]
MASTERS_LINES = [
    *["force begin", "resume"] * 3,
    "eject {power}",
    "replace {power} {person}",
    "reinstate {power}",
    "dummy {power}",
    "seat {power}: Caesar",
    "become {power}\nresign",
    "become {power}\nGO",
    "pause",
    "terminate",
    "process",
    "rollback",
    "extend 1 day",
    "declare draw",
    "dummy all simple",
    "invite {person}",
    "remind",
    "set start +2h",
    "set last year 1901",
    "receipts {power}",
    "set nmr",
    "set no nmr",
    "set players {number}",
    "list\nsummary\nmap\nrecord",
]
STRANGERS_LINES = [*["signon {power}@demo pw"] * 3, "signon ?demo pw", "observe demo pw", "signon {power}@demo wrong"]
STRANGERS_LINES += ["standby demo pw"] * 3


class Walk:
    """`Office.send` fails on a mail that is set aside, and `Office.wait` on something that is due for ever."""

    def __init__(self, office, variant, seed):
        self.office, self.random, self.log = office, Random(f"{variant} {seed}"), []
        self.table = Table(office, variant=variant, settings=self.random.choice(["", "set no nmr"]))
        self.extended = set()  # the phases in which a takeover has moved the deadline

    def fill(self, lines, me=""):
        choice = self.random.choice
        text = choice(lines).format(
            power=choice(self.office.game("demo").powers[:4]).role.replace(" ", "-"),
            person=choice(PEOPLE),
            me=me,
            day=f"{self.office.now.year}-{self.office.now.month}-{choice(range(10, 29))}",
            number=choice([2, 3, 4, 7]),
        )
        self.log.append((me, text))
        return text

    def master(self, game):
        self.table.master(self.fill(MASTERS_LINES, GM))

    def stranger(self, game):
        sender = self.random.choice(PEOPLE)
        self.office.send(sender, self.fill(STRANGERS_LINES, sender))

    def member(self, game):
        if members := [member for member in game.members if member.addresses and member.rank is not Rank.MASTER]:
            member = self.random.choice(members)
            sender, lines = member.addresses[0], PLAYERS_LINES
            if game.stage is Stage.RUNNING and member in game.missing() and self.random.random() < 0.3:
                lines = ["\n".join(game.rules.play(game.state, member.roles, self.random))]
            self.office.send(sender, f"signon demo pw\n{self.fill(lines, sender)}")

    def clock(self, game):
        hours = self.random.choice([1, 1, 20, 20, 100, 400])
        self.log.append(("clock", hours))
        self.office.wait(hours=hours)

    def crowd(self, game):
        """Fill the table, or nearly, so that a takeover can be of the last open seat."""
        if game.stage is Stage.FORMING and not game.rules.traits.open_table:
            for power in game.powers[4:]:
                self.table.master(f"seat {power.name}: Name{power.letter}")
        for power, person in zip(game.powers[: self.random.choice([2, 4, 4, 4])], PEOPLE, strict=False):
            self.office.send(person, f"signon {power.role.replace(' ', '-')}@demo pw")

    def taker(self, game):
        """Someone, often its last player, takes an open seat."""
        if seats := seating.free_seats(game):
            leavers = [address for left in game.departures[-1:] for address in left.member.addresses]
            sender = self.random.choice(leavers * 4 + PEOPLE + [f"new{len(self.log)}@example.org"] * 4)
            self.log.append((sender, line := f"signon {min(seats[0]).replace(' ', '-')}@demo pw"))
            self.office.send(sender, line)

    def guest(self, game):
        """Someone answers an invitation or an offer, perhaps an old one."""
        if asked := [mail for mail in self.office.sent if mail.says("Reply YES") and "Re:" not in mail.subject]:
            mail, answer = self.random.choice(asked[-3:]), self.random.choice(["yes", "yes", "no"])
            self.log.append((mail.to, answer))
            self.office.reply(mail, answer)

    def step(self):
        acts = {self.master: 2, self.stranger: 2, self.member: 5, self.taker: 4, self.guest: 2, self.clock: 1}
        (act,) = self.random.choices(list(acts), list(acts.values()))
        self.office.wait(minutes=1)
        before = self.office.game("demo")
        act(before)
        game = self.office.game("demo")
        self.check_seats(game)
        self.check_due(game)
        if act in (self.stranger, self.member, self.taker, self.guest):
            self.check_players_act(before, game)

    def check_seats(self, game):
        held = [role for player in game.players for role in player.roles]
        assert len(held) == len(set(held))
        assert len({member.id for member in game.members}) == len(game.members)
        assert game.masters
        if not game.started:
            assert len(game.players) <= len(game.seats)
            assert all(player.holder for player in game.players)
        elif not game.rules.traits.open_table:
            assert sorted(held) == sorted(role for seat in game.seats for role in seat)

    def check_due(self, game):
        assert game.stage is not Stage.RUNNING or timing.next_due(game)

    def check_players_act(self, before, game):
        newcomers = [each for each in game.members if each.id not in {member.id for member in before.members}]
        arrived = [address for each in newcomers for address in each.addresses]
        assert not any(left.ejected and left.member.has_used(each) for left in before.departures for each in arrived)
        if before.stage in (Stage.PAUSED, Stage.OVER):
            assert game.stage is before.stage
        same_phase = before.started and before.epoch == game.epoch
        if same_phase and (before.times.opened, before.times.deadline) != (game.times.opened, game.times.deadline):
            assert game.times.stalled or (arrived and game.epoch not in self.extended)
            assert not any(left.member.has_used(each) for left in before.departures for each in arrived)
            self.extended.add(game.epoch)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize("variant", games.catalogue().variants())
def test_no_run_of_acts_breaks_a_game(office, variant, seed):
    walk = Walk(office, variant, seed)
    walk.crowd(office.game("demo"))
    try:
        for _ in range(STEPS):
            walk.step()
    except AssertionError as error:
        error.add_note("\n".join(map(str, walk.log[-12:])))
        raise
