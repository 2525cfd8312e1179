"""Each kind of order, for HELP and for the replies to lines that cannot be read."""

from judge.core.play import Usage

USAGE = (
    Usage(
        "TURN",
        "TURN <power> <round>",
        "Open the block of orders for a turn. Round 0 is the setup. You may send a block one turn ahead.",
        ("TURN WEST 2",),
    ),
    Usage("SETUP", "SETUP [<power>]", "Open the block for the setup, as TURN does with round 0.", ("SETUP WEST",)),
    Usage(
        "GO",
        "GO",
        "End a block and play it. A block without GO is a draft, answered with the odds. Alone, GO plays your draft.",
        ("GO",),
    ),
    Usage("PASS", "PASS", "With GO, play a turn in which you do nothing, even if you have a draft.", ("PASS",)),
    Usage(
        "DROP",
        "DROP [<order>]",
        "Alone, leave the faulty lines out of a refused block. With a line's words or places, take that line back.",
        ("DROP",),
    ),
    Usage(
        "BUY",
        "BUY <units>",
        "Optional, since placing a unit buys it. PLACE lines, or AUTO PLACE, must then place all that you bought.",
        ("BUY 3 inf 3 arm",),
    ),
    Usage(
        "PLACE",
        "PLACE <units> <territory>",
        "Put new units on the map. The types are mil, inf, mec, arm, hel and bmb.",
        ("PLACE 3 inf 1 arm W2", "Place 2 infantry each in Seattle, Portland"),
    ),
    Usage("FORFEIT", "FORFEIT", "In an invader's setup, give up the units that you do not place.", ("FORFEIT",)),
    Usage("TOWER", "TOWER <city>", "Put the USA's new laser tower in a city.", ("TOWER CHI",)),
    Usage("BID", "BID <units> <territory>", "Spend your bid on extra units, at setup.", ("BID 1 arm W3",)),
    Usage(
        "MOVE",
        "MOVE <units> <path> [CARRY <units>]",
        "Make a combat move; also ATTACK. Name the step between only if there is a choice. ALL is every unit there.",
        (
            "MOVE 3 inf 1 bmb W2-POR",
            "Attack Portland from W2 with 3 inf",
            "MOVE 1 arm W1-WWA-SEA",
            "MOVE ALL W6-LOS",
            "MOVE 1 hel W3-WNV CARRY 1 inf",
        ),
    ),
    Usage("STRIKE", "STRIKE <territory> ...", "Aim the USA's laser strikes, one to a territory.", ("STRIKE LOS PHX",)),
    Usage(
        "REGROUP",
        "REGROUP <units> <path> [CARRY <units>]",
        "Non-combat movement (NCM), after the battles: units that have not moved, and aircraft going home.",
        ("REGROUP 1 bmb POR-W2",),
    ),
    Usage(
        "AUTO",
        "AUTO PLACE | AUTO STRIKE",
        "Let the judge place the units, or aim the strikes, that your other lines leave unused.",
        ("AUTO PLACE", "AUTO STRIKE"),
    ),
    Usage("SPLIT", "SPLIT", "See the battles first, and send the regroup in a second mail.", ("SPLIT",)),
    Usage(
        "CONTINUE", "CONTINUE <power> <round>", "Open the block of REGROUP lines after a SPLIT.", ("CONTINUE WEST 2",)
    ),
    Usage("STANDING", "STANDING <power>", "Open a block of standing orders, at any time.", ("STANDING USA",)),
    Usage(
        "LOSSES",
        "LOSSES [ATTACK|DEFEND] [AT <territory>] <types> [KEEPLAND]",
        "Standing: which types die first. KEEPLAND spares your last land unit while an aircraft can die instead.",
        ("LOSSES ATTACK inf bmb KEEPLAND", "LOSSES DEFEND AT DEN hel"),
    ),
    Usage(
        "DECKS",
        "DECKS <deck> ...",
        "Standing: the decks, 1 to 3, for the USA's first, second and later tokens of a turn. A short list repeats.",
        ("DECKS 2 3 3",),
    ),
    Usage(
        "RETREAT",
        "RETREAT [AT <territory>] [BELOW <n>] [AFTER <n>] [TO <territory>] | RETREAT NEVER",
        "Standing, where battles last several rounds: break off below so many attackers, or after so many rounds.",
        ("RETREAT BELOW 3", "RETREAT AT HOU AFTER 2 TO S6", "RETREAT NEVER"),
    ),
    Usage(
        "ODDS",
        "ODDS [<units> [STRIKE] [VS <units>] [<territory>|CITY|MOUNTAIN]] [TABLE]",
        "The chances of the battles in your draft, or of one that you describe. TABLE lists the ways it could end.",
        ("ODDS", "ODDS 1 inf 1 arm 1 bmb VS 2 inf CITY", "ODDS 3 inf 1 bmb POR"),
    ),
    Usage(
        "CONCEDE",
        "[NO] CONCEDE",
        "Give up. The other side wins once all the players of yours have conceded; until then nobody else is told.",
        ("CONCEDE", "NO CONCEDE"),
    ),
    Usage(
        "OPTIONS",
        "SET [NO] <option>",
        "Before the start: LOW LUCK, TRANSPORT, NO REINFORCEMENTS, NO LASERS, EXTRA TOKEN, KEEP CREDITS, FREE CARDS, "
        "NORTHERN, FORWARD ZONES, PLAY ON, DATA VALUES, BID <power> <PUs>, ROUNDS <n>, PU BUYING <power>, PLAYERS <n>, "
        "AI BONUS ATTACK|DEFENSE <0-2>.",
        (
            "SET LOW LUCK",
            "SET NO LASERS",
            "SET BID WEST 12",
            "SET ROUNDS 3",
            "SET PU BUYING EAST",
            "SET PLAYERS 2",
            "SET AI BONUS ATTACK 1",
        ),
        master=True,
    ),
    Usage(
        "EDIT",
        "EDIT ADD|REMOVE <power> <units> <territory> | EDIT ADD|REMOVE TOWER <city> | EDIT CONTROL <territory> <power>",
        "Change the position, once the setup is done. Every change is announced.",
        ("EDIT ADD WEST 2 inf WWA", "EDIT REMOVE USA 1 inf POR", "EDIT CONTROL WWA WEST", "EDIT ADD TOWER CHI"),
        master=True,
    ),
)
