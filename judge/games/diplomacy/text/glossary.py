"""The game's terms, for HELP."""

from judge.games.diplomacy.rules.variant import Variant

# The first name is the term, and the others mean the same.
TERMS = {
    ("power",): "One of the sides in the game. A player may hold more than one.",
    ("province",): "A space on the map. It holds one unit at most. MOVES and its name tells what lies around it.",
    ("unit",): "An army or a fleet. All units are equally strong, and each gets one order in a season.",
    ("army",): "A unit that moves over land, and crosses the sea only by convoy.",
    ("fleet",): "A unit that moves at sea and along coasts. At sea it can convoy an army.",
    ("centre", "center", "supply centre", "supply center", "sc"): (
        "A province that feeds one unit. You win it by having a unit there when a fall ends, and keep it until "
        "another power does the same."
    ),
    ("neutral", "unowned"): "A centre that no power owns yet.",
    ("home centre", "home center"): "A centre in which a power may build, if it owns it and no unit stands there.",
    ("coast",): (
        "A fleet moves from one coastal province to the next only along a shore that they share. Where a province "
        "has two coasts, a fleet stands on one: write it like (north coast) or /nc."
    ),
    ("hold",): "To stay in place. A unit with no order holds.",
    ("move", "attack"): "An order to go to a neighbouring province. A move to an occupied one is an attack.",
    ("support",): (
        "An order to stay and add one to another unit's strength, in its move or where it stands. The supporter "
        "must be able to move to that province itself. Any power's unit can be supported."
    ),
    ("strength",): "One for the unit, and one for each support that is not cut. The stronger side wins; a tie stands.",
    ("standoff", "bounce"): (
        "Equally strong moves to one province, or an attack no stronger than the defence. Nobody moves, "
        "and nobody is hurt."
    ),
    ("cut",): (
        "A support is lost when another power attacks the supporter, unless that attack comes from the very "
        "province that the support is aimed at and fails to dislodge it."
    ),
    ("void",): "A support or convoy that had no effect, because the other unit did something else.",
    ("convoy",): (
        "Fleets at sea carry an army from one shore to another in one season. Order the army to its destination, "
        "and each fleet on the way to convoy it. It fails if a fleet that it needs is dislodged."
    ),
    ("dislodged", "dislodge"): "Driven from its province by a stronger attack. The unit must retreat or disband.",
    ("retreat",): (
        "A dislodged unit's move to an empty neighbour: not where its attacker came from, and not where there "
        "was a standoff. Units that retreat to one province are all lost."
    ),
    ("disband", "destroyed"): "To leave the board. A dislodged unit disbands if it has no order or nowhere to go.",
    ("build",): "A new unit, which a power gets in winter for each centre that it has beyond its units.",
    ("remove", "removal"): "In winter, a power with more units than centres takes the surplus off the board.",
    ("waive",): "To give up a build for this winter.",
    ("winter", "adjustment", "adjustments"): "The end of a year, when each power's units are matched to its centres.",
    ("season", "spring", "fall", "autumn"): "Units move twice a year, in spring and in fall. Winter follows.",
    ("phase",): (
        "One step of the game, with its own deadline. In a code such as F1901M, S is spring and F fall; then comes "
        "the year; M is movement, R retreats and B the winter's builds."
    ),
    ("nmr", "no order processed"): "No orders arrived in time. Such units hold, or disband if they were dislodged.",
    ("paradox",): "A convoy whose success depends on its own outcome. It fails.",
}

TERRAIN_TERMS = {
    "ocean": "A sea that a fleet enters only with a support that is not cut. No unit retreats there.",
    "island": "A sea in which an army can stand too. It comes and goes by convoy.",
    "river": "An inland province that fleets can sail through and be built in. They cannot convoy from there.",
    "impassable": "A province that no unit can enter.",
}


def glossary(variant: Variant) -> dict[str, str]:
    terms = {**TERMS, **variant.winter.text.terms}
    kinds = {province.kind for province in variant.board.provinces.values()}
    return {
        **{name: meaning for names, meaning in terms.items() for name in names},
        **{kind: meaning for kind, meaning in TERRAIN_TERMS.items() if kind in kinds},
    }
