import json

from judge.core.dice import LoadedDice
from judge.core.plain_text import as_text
from judge.core.play import Docket, Line, Outcome
from judge.games.campaign.game import FourteenthCentury

RULES = FourteenthCentury()

# The dice for some battles, while no modifier applies.
ENGLAND_INVADES_SCOTLAND = (1, 1)
ENGLAND_INVADES_FRANCE = (1, 4, 3)
HORDE_RAIDS_HUNGARY = (6, 4)
RUSSIA_REVOLTS = (6, 1)
POLAND_ATTACKS_LITHUANIA = (6, 5)
GERMAN_CIVIL_WAR = (4, 5)


def flowing(text):
    return " ".join(text.split())


class Club:
    """A campaign without the host. Its state goes through JSON after every step, as it does in the database."""

    def __init__(self, *players, dice=ENGLAND_INVADES_SCOTLAND, settings=""):
        self.state = RULES.new()
        self.seat(*players)
        self.master(settings)
        self._keep(RULES.begin(self.state, LoadedDice(dice), Docket("club", 0)))

    def _keep(self, step):
        self.step = step
        self.state = RULES.load(json.loads(json.dumps(RULES.dump(step.state))))
        assert self.state == step.state
        return step

    def seat(self, *players):
        self.state = RULES.reseat(self.state, [frozenset(player.split()) for player in players])

    def send(self, role, text, stale=False):
        return self._keep(RULES.submit(self.state, frozenset({role}), lines(text), stale=stale))

    def master(self, text):
        return self._keep(RULES.govern(self.state, lines(text)))

    def advance(self, *faces):
        dice = LoadedDice(faces or HORDE_RAIDS_HUNGARY)
        step = RULES.advance(self.state, dice, Docket("club", 1))
        assert step is None or not faces or not dice.left
        return step and self._keep(step)

    def rule(self, result, *faces):
        assert not refusal(self.master(f"RESULT {result}"))
        return self.advance(*faces)

    def mail(self, roles):
        """The reader's own part of the mail that opens the phase."""
        brief = RULES.brief(self.state, frozenset(roles.split()), [self.step.notices[0].report])
        return as_text((*brief.todo, *brief.news))

    @property
    def waiting(self):
        return RULES.status(self.state).waiting

    @property
    def last(self):
        return self.state.fought[-1].decision[:2]


def lines(text):
    return [Line(*numbered) for numbered in enumerate(text.splitlines(), 1)]


def refusal(step):
    return " ".join(verdict.remark for verdict in step.verdicts if verdict.outcome is Outcome.REFUSED)


def told(step, role=None):
    return flowing(" ".join(notice.text for notice in step.notices if notice.to == role))
