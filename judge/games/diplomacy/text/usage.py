"""HELP for the orders. `examples` fills in the names, from the game's own board."""

from judge.core.play import Usage
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.text.examples import example_names, filled

ORDERS = (
    Usage(
        "HOLD",
        "<unit> H",
        "The unit stays where it is. So does a unit with no order.",
        ("A {army} H", "All units hold"),
    ),
    Usage(
        "MOVE",
        "<unit> - <province> [VIA CONVOY]",
        "The unit moves to a neighbour, or an army is convoyed. A fleet names the coast if it can reach two.",
        (
            "A {army} - {field}",
            "Fleet {port_name} to {sea_name}",
            "F {offshore} - {coast}",
            "A {port} - {beyond} via convoy",
        ),
    ),
    Usage(
        "SUPPORT",
        "<unit> S <unit> [- <province>]",
        "The unit adds its strength to another's move, or to its defence, in a province that it could move to itself.",
        ("A {helper} S A {army} - {field}", "F {sea} S F {port}"),
    ),
    Usage(
        "CONVOY",
        "<fleet> C <army> - <province>",
        "A fleet at sea carries an army. The army needs its own order to move, and each fleet in the chain this one.",
        ("F {sea} C A {port} - {beyond}",),
    ),
    Usage(
        "RETREAT",
        "<unit> R <province>[, <province>...]",
        "A dislodged unit retreats. Sent with the moves, a ranked list is kept in case the unit is dislodged.",
        ("A {army} R {refuge}", "A {army} retreats to {refuge}, {field}, disband"),
    ),
    Usage("DISBAND", "<unit> D", "A dislodged unit leaves the board. So does one with no order.", ("A {army} D",)),
    Usage(
        "BUILD",
        "BUILD <A|F> <centre>[, ...]",
        "In winter, a new unit. The first valid builds count, and a later mail's replace them. "
        "Sent with the autumn's moves, they are kept as a ranked list.",
        ("Build A {army}", "Build F {port}"),
    ),
    Usage(
        "REMOVE",
        "REMOVE <unit>[, ...]",
        "In winter, a unit that you have no centre for. Removals are listed and ranked as builds are.",
        ("Remove A {field}",),
    ),
    Usage("WAIVE", "WAIVE [<number>|ALL] [<power>]", "In winter, a build that you do not use.", ("Waive", "Waive all")),
    Usage(
        "PASS", "PASS", "In winter, leaves to the judge whatever you have not ordered, so that nobody waits.", ("Pass",)
    ),
    Usage(
        "PHASE",
        "PHASE <season> <year> [<kind>]",
        "The lines below it, down to the next PHASE, are for that phase, up to five game years ahead.",
        ("Phase Fall {year} Movement\nA {field} - {helper}", "Phase W{year}A\nBuild A {army}\nSet wait"),
    ),
    Usage(
        "IF",
        "IF [NOT] [<power>] [A|F] <province> [AND|OR ...] ... [ELSE IF ...] [ELSE] ... ENDIF",
        "The lines below it count if such a unit stands there when their phase opens.",
        ("Phase {autumn}\nIf {rival} A {field} or {refuge}\nA {army} H\nElse\nA {army} - {field}\nEndif",),
    ),
    Usage("CLEAR", "CLEAR", "Drops all that you have sent for later phases. This phase's orders stand.", ("Clear",)),
    Usage(
        "TRY",
        "TRY ... ENDTRY",
        "Shows what would come of the orders between these lines, for any powers. The other units hold, "
        "whatever is on file for them. Nothing is filed.",
        ("TRY\n{one}\n{other}\nENDTRY",),
    ),
)

SETTINGS = (
    Usage(
        "PLAYERS",
        "SET PLAYERS <number>",
        "Before the start, shares the powers among fewer players.",
        ("Set players {players}",),
        True,
    ),
    Usage("CENTERS", "SET CENTERS <number>", "The centres with which a power wins.", ("Set centers {victory}",), True),
)

EDIT = Usage(
    "EDIT",
    "EDIT <subject> [<power>] <unit|provinces>",
    "Changes the position, and tells everyone. Orders on file that become illegal are dropped, and their owners told. "
    "ADD, REMOVE and MOVE take a unit. OWNER takes centres, and a power or NEUTRAL.",
    (
        "Edit add {power} A {field}",
        "Edit remove A {army}",
        "Edit move A {army} - {refuge}",
        "Edit owner {power} {target}",
    ),
    master=True,
)


def usage_of(variant: Variant) -> tuple[Usage, ...]:
    winter, names = variant.winter.text, example_names(variant)
    usages = (*ORDERS, *winter.orders, *SETTINGS, winter.edit_usage(EDIT))
    return tuple(usage._replace(examples=filled(usage.examples, names)) for usage in usages)
