"""A game with a player in every seat, each with an address and a password named after the power."""

from random import Random

from tests.support.office import GM

GM_PASSWORD = "Gm-hunter2"


def address(power):
    return f"{power.lower()}.player@example.org"


def password(power):
    return f"Pw-{power.lower()[::-1]}"


class Table:
    def __init__(self, office, name="demo", variant="standard", settings=""):
        self.office, self.name = office, name
        created = office.send(GM, f"create ?{name} {GM_PASSWORD} {variant}\n{settings}")
        assert created.accepted, created.text
        self.powers = [min(seat) for seat in office.game(name).seats]

    @classmethod
    def at(cls, office, name):
        """For a game that exists."""
        table = cls.__new__(cls)
        table.office, table.name = office, name
        return table

    def start(self, *, without=()):
        for power in self.powers:
            if power not in without:
                assert self.send(power, "").accepted
        return self

    def send(self, power, text, **options):
        signon = f"signon {power.replace(' ', '-')}@{self.name} {password(power)}"
        return self.office.send(address(power), f"{signon}\n{text}", **options)

    def master(self, text, **options):
        return self.office.send(GM, f"signon M{self.name} {GM_PASSWORD}\n{text}", **options)

    def mails(self, power):
        return self.office.mails(address(power))

    def last(self, power, subject=""):
        return self.office.last(address(power), subject)

    def show(self):
        return self.office.show(self.name)

    @property
    def phase(self):
        return self.show()["phase"]

    def orders(self, power):
        return sorted(self.show()["orders"].get(power.upper(), []))

    def all_hold(self, *, but=()):
        for power, units in self.show()["units"].items():
            if power not in but:
                assert self.send(power, "\n".join(f"{unit} H" for unit in units)).accepted

    def pass_deadline(self):
        self.office.pass_deadline(self.name)

    def play(self, phases=1, seed=0):
        """Let the game's scripted player send every awaited seat's mail, for so many phases or to the end."""
        for _ in range(phases):
            game = self.office.game(self.name)
            if game.ending:
                return
            phase = game.status.phase
            for player in game.awaited():
                if self.phase == phase and player.addresses:
                    orders = game.rules.play(game.state, player.roles, Random(f"{seed} {phase}"))
                    reply = self.office.reply(
                        self.office.last(player.addresses[0], f":{self.name} - "), "\n".join(orders) or "OK"
                    )
                    assert reply.accepted, reply.text
                    game = self.office.game(self.name)
            if self.phase == phase and not game.ending:
                self.pass_deadline()
