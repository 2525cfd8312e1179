"""From one turn to the next: the only place where dice are thrown."""

from dataclasses import replace

from judge.core.dice import Dice
from judge.core.play import Step
from judge.games.campaign import announcements
from judge.games.campaign.battles import Battle, Result, Side
from judge.games.campaign.history import BATTLES_A_DECADE
from judge.games.campaign.state import Authority, Campaign, Decision, OpenBattle
from judge.games.campaign.theatres import next_battle


def begin(campaign: Campaign, dice: Dice) -> Step[Campaign]:
    campaign = _throw_next(campaign, dice)
    return Step(campaign, (announcements.of_turn(campaign, [], opening=True),))


def advance(campaign: Campaign, dice: Dice) -> Step[Campaign] | None:
    """Close every battle that can be closed. Once all are, they join the history and the next are thrown."""
    start = campaign
    for battle in start.open:
        if battle.throw_again:
            campaign = campaign.with_battle(_throw_again(campaign, battle, dice))
        elif not battle.closed:
            campaign = campaign.with_battle(replace(battle, closed=_decide(start, battle, dice)))
    stuck = sum(battle.is_undecided for battle in start.open)
    if not start.open or (stuck and not start.needs_dice and stuck == sum(each.is_undecided for each in campaign.open)):
        return None
    closed = [new.number for old, new in zip(start.open, campaign.open, strict=True) if new.closed and not old.closed]
    if all(battle.closed for battle in campaign.open):
        campaign = _throw_next(replace(campaign, history=campaign.latest, fought=campaign.decided(), open=()), dice)
    return Step(campaign, (announcements.of_turn(campaign, closed),))


def _decide(campaign: Campaign, battle: OpenBattle, dice: Dice) -> Decision | None:
    """Dice never settle a dispute unless the master says so."""
    if battle.by_dice:
        return _duel(campaign, battle.battle, dice)
    if battle.decision or battle.disputed or campaign.needs_dice:  # in the last case, this is not the deadline
        return battle.decision
    if battle.claimed:
        return Decision(battle.claimed, Authority.UNDISPUTED)
    return _duel(campaign, battle.battle, dice) if campaign.unreported_by_dice or campaign.battles_by_dice else None


def _duel(campaign: Campaign, battle: Battle, dice: Dice) -> Decision:
    """A D6 each, until they differ."""
    dice.bind(f"{_battles_so_far(campaign)}{_spelling(battle)}")
    throws: list[tuple[int, int]] = []
    while not throws or throws[-1][0] == throws[-1][1]:
        attack, defence = (dice.roll(6, f"{battle.name(side)} in battle") for side in Side)
        throws.append((attack, defence))
    return Decision(Result.ATTACKER if attack > defence else Result.DEFENDER, Authority.DICE, tuple(throws))


def _throw_next(campaign: Campaign, dice: Dice) -> Campaign:
    """G1 and G5: one battle, or all that the decade has left, on the tables as they stand."""
    if campaign.is_over:
        return campaign
    dice.bind(_battles_so_far(campaign))
    done = len(campaign.fought)
    numbers = range(done + 1, done + 1 + min(campaign.at_once, BATTLES_A_DECADE - done % BATTLES_A_DECADE))
    battles = (OpenBattle(n, next_battle(campaign.history, dice), by_dice=campaign.battles_by_dice) for n in numbers)
    return replace(campaign, open=tuple(battles))


def _throw_again(campaign: Campaign, battle: OpenBattle, dice: Dice) -> OpenBattle:
    """G7: on the same tables, until some other battle comes up."""
    dice.bind(f"{_battles_so_far(campaign)}again {battle.number}")
    thrown = next_battle(campaign.history, dice)
    shown = thrown.casts
    while thrown.battle == battle.battle:
        thrown = next_battle(campaign.history, dice)
        shown = (*shown[:-1], shown[-1]._replace(reading="the same battle, so thrown again"), *thrown.casts)
    return OpenBattle(battle.number, thrown._replace(casts=shown), replaces=(*battle.replaces, battle.battle))


def _spelling(battle: Battle) -> str:
    return f"{battle.kind}/{battle.attacker}/{battle.defender}"


def _battles_so_far(campaign: Campaign) -> str:
    """In one fixed spelling, with nothing in it that a player could vary to fish for a throw."""
    return "".join(f"{_spelling(each.battle)}/{each.decision.result}\n" for each in campaign.fought)
