"""What RULES, HELP and MOVES say of the campaign."""

from judge.core.document import Document, Heading, Item, Items, Map, Paragraph, Verbatim
from judge.core.play import Roles, Usage
from judge.games.campaign import parse, prompts
from judge.games.campaign.battles import capital
from judge.games.campaign.chronicle import state_of
from judge.games.campaign.history import is_undone
from judge.games.campaign.map import description, scene
from judge.games.campaign.state import Campaign
from judge.games.campaign.theatres import possible_battles

WELCOME = (
    "The judge announces each battle. When you are one of its sides, fight it on your table and reply with the "
    "winner; your mail will have the lines to copy. RULES explains the campaign."
)

PRIMER: Document = (
    Heading("The campaign"),
    Paragraph(
        "The Calamitous Fourteenth Century, by JGL, is a campaign for a tabletop wargames club. The judge chooses the "
        "battles and keeps the history. You fight them on your own table, under any rules you like."
    ),
    Items(
        (
            Item("Each member takes one or more of 23 realms, from Ireland to the Golden Horde."),
            Item(
                "A decade has three battles. For each, the judge throws a D10 for the theatre and a D6 for the sides."
            ),
            Item("Everyone is told the battle and what is at stake. Its two sides have a fortnight to fight it."),
            Item("One side sends RESULT. The other sends CONFIRM, or DISPUTE to have the game master rule."),
            Item(
                "Results change later throws. Realms are conquered, unite or break free, most often by wins in a row."
            ),
            Item("Each decade ends with a chronicle and the members' standings. There is no overall winner."),
        )
    ),
    Heading("A worked decade"),
    Paragraph(
        "Battle 1. The D10 shows 2, the Hundred Years' War, and the D6 shows 1: England invades Scotland. England wins "
        "on the table, and its player writes:"
    ),
    Verbatim("RESULT England wins\nREPORT\nThe archers broke the schiltrons before noon."),
    Paragraph("Scotland's player agrees. England needs 1 more win running to conquer Scotland."),
    Verbatim("CONFIRM"),
    Paragraph(
        "Battle 2. The dice show 3 and 1: England invades Scotland again. England reports another win, but this time "
        "Scotland objects:"
    ),
    Verbatim("DISPUTE\nWe packed up with the centre still undecided."),
    Paragraph(
        "The game master reads that, and rules for England. Scotland is conquered. The Hundred Years' War modifier "
        "becomes +1."
    ),
    Paragraph(
        "Battle 3. The dice show 1 and 1, and the modifier makes the second a 2: Scotland revolts against England. "
        "Scotland reports a win and England says nothing, so it stands at the deadline. It counts in the standings, "
        "but a conquest is for good. The chronicle of the 1300s follows."
    ),
)

GLOSSARY = {
    "realm": "One of the 23 states and factions that fight. A member may hold several, and some may have no player.",
    "member": "A player of the campaign, with all the realms that they hold. The standings are by member.",
    "battle": "A game on your own table between two realms. The judge throws for who fights, and takes the result.",
    "decade": "Three battles, and then a chronicle. A whole campaign has ten, from the 1300s to the 1390s.",
    "theatre": "One of the four tables of battles: the Hundred Years' War, German turmoil, the Horde and the Balkans.",
    "d6": "A die with six sides. It chooses the battle within a theatre.",
    "d10": "A die with ten sides. It chooses the theatre.",
    "modifier": "What is added to a theatre's D6 because of earlier results. The total is kept between 1 and 6.",
    "run": "Wins one after another in the same kind of battle. A loss or a draw ends it; other battles do not.",
    "running": 'In a row. "2 wins running" are two wins in the same kind of battle, with no loss or draw between.',
    "stakes": "What each result of a battle would change. Every announcement lists them.",
    "honour": "All that is at stake in a battle that changes no table. It still counts in the standings.",
    "conquest": "It is for good. A conquered realm may still revolt, but only for honour.",
    "revolt": "An attack by a realm on its ruler. Two won running free Russia, and one keeps England busy in Wales.",
    "union": "Poland and Lithuania, once Poland has beaten Lithuania. Either one's player may speak for it.",
    "pre-eminent": "What the union is once it has attacked and beaten the Knights, Russia, Hungary and the Horde.",
    "siege": "Every Ottoman attack on Byzantium after the first. If the Ottomans win one, Byzantium ends.",
    "chronicle": "What ends each decade: its battles and their reports, the standings, the realms and the modifiers.",
    "standings": "The members, ranked by the battles that they have won, and then by draws.",
    "stand-in": "A member whom the game master names to fight for a realm or a side that is not their own.",
}

USAGE = (
    Usage(
        "result",
        "RESULT [battle <number>] <realm> wins | draw",
        "Say how a battle that you fought came out. Another RESULT corrects yours; one that differs from the other "
        "side's is a dispute. When a realm fights itself, say attacker or defender.",
        ("RESULT England wins", "RESULT battle 1 draw", "RESULT the defender wins"),
    ),
    Usage(
        "confirm", "CONFIRM [battle <number>]", "Agree with the other side's result, which then stands.", ("CONFIRM",)
    ),
    Usage(
        "dispute",
        "DISPUTE [battle <number>]",
        "Object to the other side's result. The lines below it are your reasons, for the game master, who must rule.",
        ("DISPUTE", "DISPUTE: we ran out of time"),
    ),
    Usage("retract", "RETRACT [battle <number>]", "Take back your result or your dispute.", ("RETRACT",)),
    Usage(
        "report",
        "REPORT [battle <number>]",
        "Tell the story of your battle, on the lines below, for the chronicle and the web site. It runs to END REPORT, "
        "the next order or the end of the mail. Another replaces it.",
        ("REPORT: The archers won the day.",),
    ),
    Usage(
        "ruling",
        "RESULT [battle <number>] <realm> wins | draw | dice",
        "Settle an open battle, whatever the sides have said, or have the dice settle it.",
        ("RESULT draw", "RESULT battle 1 dice"),
        master=True,
    ),
    Usage(
        "throw",
        "THROW AGAIN [battle <number>]",
        "Have another battle thrown, in public, in place of one that the club cannot field.",
        ("THROW AGAIN", "THROW AGAIN battle 1"),
        master=True,
    ),
    Usage(
        "battles",
        "SET BATTLES 1 | 3 | DICE | TABLE",
        "Throw battles one at a time, or a decade's three together. Have the judge's dice decide every later battle, "
        "or go back to the table.",
        ("SET BATTLES 3", "SET BATTLES 1", "SET BATTLES DICE", "SET BATTLES TABLE"),
        master=True,
    ),
    Usage(
        "unreported",
        "SET UNREPORTED DICE | MASTER",
        "Say what settles a battle that nobody has reported by the deadline.",
        ("SET UNREPORTED DICE", "SET UNREPORTED MASTER"),
        master=True,
    ),
    Usage(
        "decade",
        "SET FIRST | LAST DECADE <year>",
        "Play a part of the century, between 1300 and 1390. The first decade is set before the campaign begins.",
        ("SET LAST DECADE 1350",),
        master=True,
    ),
    Usage(
        "fights",
        "<realm> | NOBODY FIGHTS FOR <realm> | the attacker | the defender [IN BATTLE <number>]",
        "Name a realm's player to fight for a realm that has none, or for one side of an open battle.",
        ("France FIGHTS FOR the defender", "NOBODY FIGHTS FOR Scotland"),
        master=True,
    ),
    Usage(
        "edit",
        "EDIT <change>",
        "Change the history, in public. Scotland, France, Italy, Russia, Serbia, Bulgaria and Byzantium can be "
        "CONQUERED or FREE. Wins are counted for England against Scotland and France, Germany against Italy, Russia "
        "against the Horde, Serbia against Bulgaria and Byzantium, the union against its rivals, and the Ottomans in "
        "all and against Serbia. NOT undoes the other states below. EDIT BATTLE 1 NO REPORT removes a battle's "
        "reports. Before the start, EDIT ADD England attacks Scotland AND WINS (or LOSES, or DRAWS) enters a battle "
        "that was fought on paper.",
        (
            "EDIT Scotland conquered",
            "EDIT Bulgaria conquered by the Ottomans",
            "EDIT England 2 wins against France",
            "EDIT Ottomans 3 wins",
            "EDIT Balkan defeats 2",
            "EDIT Wales in revolt",
            "EDIT Germany in revolt",
            "EDIT Scotland has invaded",
            "EDIT Byzantium attacked",
            "EDIT Poland-Lithuania united",
        ),
        master=True,
    ),
)


def moves(campaign: Campaign, roles: Roles, place: str) -> Document:
    if not place:
        return prompts.on_file(campaign, roles)
    realm, history = parse.realm_called(place), campaign.latest
    battles = [
        Item(capital(battle.title))
        for battle in possible_battles(history)
        if {*battle.attacker.roles, *battle.defender.roles} & {*realm.roles} and not is_undone(history, battle)
    ]
    return (
        Paragraph(f"{capital(realm.in_prose)}: {state_of(realm, history) or 'as at the start'}."),
        *((Heading("Its battles on the tables", 2), Items(tuple(battles))) if battles else ()),
        Map(scene(campaign), description(campaign)),
    )
