from tests.games.diplomacy.helpers import Game

# The centres with which a power is made up to size.
SPARE = [
    *("BIR", "BOH", "BUR", "CAT", "CHE", "CNW", "DCI", "DCS", "DEI", "DEN", "DNP", "DNS", "EGY", "FRI", "GEI", "GES"),
    *("GOT", "GWY", "HIB", "ICE", "JER", "JUT", "KIE", "LIV", "LON", "LOT", "MOR", "NHI", "NOV", "NRC", "NWY", "PNI"),
    *("PNS", "POL", "POM", "SAX", "SKD"),
]


def franks(centers, size=0, phase="W460A", units="", others=None, power="FRANKS", **realm):
    """A game in which one power has these centres and spare ones, up to `size`, and this realm.

    `others` gives further powers their "centers", "units" and the keys of their realms.
    """
    others = {name: dict(keys) for name, keys in (others or {}).items()}
    owned = " ".join([centers, *SPARE[: max(0, size - len(centers.split()))]])
    return Game(
        "invasions",
        phase,
        units={power: units} | {name: keys.pop("units", "") for name, keys in others.items()},
        centers={power: owned} | {name: keys.pop("centers", "") for name, keys in others.items()},
        realms={power: {"bsc": "", **realm}} | others,
    )


def empire(centers="AMC AQU BEL FRA", size=0, **keys):
    return franks(centers, size, **{"hsc": "AMC AQU BEL FRA", "isc": "BEL", "icc": "BEL", "empire": True} | keys)
