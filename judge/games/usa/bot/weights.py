"""What the strong player cares for, in infantry. The figures were set by hand and then tuned in self-play."""

from typing import NamedTuple

WORTH = {"mil": 0.8, "inf": 1.0, "mec": 1.2, "arm": 1.5, "hel": 1.9, "bmb": 2.6}


class Weights(NamedTuple):
    # Prizes
    city: float
    urgency: float  # how much more a city is worth, as a multiple, when it may decide the game
    token: float  # the card that the USA earns by liberating a city
    tower: float
    land: float  # any other territory
    doorstep: float  # more for one that borders an invader's city, since the USA can place there and walk in
    kill: float  # an enemy unit, as a multiple of one's own
    siege: float  # the part of a city's worth that is gained by killing its garrison
    foothold: float  # the part that is gained by having land units left in it
    # The enemy's reply
    caution: float  # the part of a territory's worth that is written off if the enemy takes it back
    emptied: float  # the part of a city's worth that is at risk when a strike leaves it empty
    boldness: float  # the chance that a unit with one target attacks it
    focus: float  # how that chance falls with more targets: 0 not at all, 1 in proportion
    field: float  # how tempting a target is that is not a city
    recruits: float  # how many new units an invader brings, or the USA for two tokens
    exposure: float  # the part of the expected losses that is counted
    # The march
    step: float  # each border nearer to a goal
    crowding: float  # the borders by which a goal recedes once it has the units that it needs
    garrison: float  # the units that a city in danger needs
    resistance: float  # the borders by which a goal recedes for each enemy in or beside it
    # New units: how early an invader brings in each class, against infantry
    mobile: float
    air: float


INVADER = Weights(
    city=4.4,
    urgency=3.1,
    token=2.6,
    tower=1.6,
    land=0.17,
    doorstep=1.4,
    kill=1.7,
    siege=0.21,
    foothold=0.091,
    caution=0.69,
    emptied=0.33,
    boldness=0.43,
    focus=0.89,
    field=0.3,
    recruits=7.0,
    exposure=0.46,
    step=0.36,
    crowding=1.6,
    garrison=4.6,
    resistance=0.071,
    mobile=1.0,
    air=0.97,
)
DEFENDER = Weights(
    city=2.3,
    urgency=2.4,
    token=2.1,
    tower=3.2,
    land=0.13,
    doorstep=0.52,
    kill=1.0,
    siege=0.099,
    foothold=0.12,
    caution=0.77,
    emptied=0.28,
    boldness=0.53,
    focus=0.54,
    field=0.25,
    recruits=5.7,
    exposure=0.83,
    step=0.23,
    crowding=2.3,
    garrison=3.1,
    resistance=0.062,
    mobile=0.9,
    air=0.88,
)
