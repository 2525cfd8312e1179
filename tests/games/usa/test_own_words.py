"""Turns as a newcomer writes them, in the words of the scenario's own description."""

import pytest

from tests.games.usa.helpers import RULES, filed, held_back, nothing_filed, play, position, refusals, send, started

WEST = position(
    "WEST",
    "W1 [WEST] WEST 1 arm | W2 [WEST] WEST 3 inf 1 arm 1 bmb | W4 [WEST] WEST 2 mec 2 hel | W6 [WEST] WEST 4 inf | "
    "POR [USA] USA 2 inf | LOS [USA] USA 1 inf | SEA [USA] USA 1 inf",
)
USA = position(
    "USA",
    "WWA [WEST] WEST 1 arm | LOS [WEST] WEST 2 inf | SEA [USA] USA 1 inf 1 arm | SLC [USA] USA 1 bmb",
    hand="3 mil 2 inf",
    tower=True,
    strikes=2,
)
SETUP = play(started(), "AUTO PLACE")
ATTACK = "MOVE 3 inf 1 arm 1 bmb W2-POR"


def orders(state, mail, power=None):
    power = power or state.position.mover
    return " | ".join(RULES.show(filed(state, mail.replace(" | ", "\n"), power))["orders"][power])


@pytest.mark.parametrize(
    ("mail", "meant"),
    [
        ("Attack Portland from W2 with 3 inf, 1 arm and 1 bomber", ATTACK),
        ("Attack Portland with 3 infantry, an armor and the bomber from W2.", ATTACK),
        ("I attack Portland (from W2) using 3x inf, 1x tank, 1x bomber", ATTACK),
        ("From W2, attack Portland with 3 inf 1 arm 1 bmb", ATTACK),
        ("Combat move: W2 -> Portland: inf x3, tank, bomber", ATTACK),
        ("W2 to Portland with 3 inf + 1 arm + 1 bmb", ATTACK),
        ("3 infantry, 1 armor and 1 bomber from W2 attack Portland", ATTACK),
        ("3 inf, 1 arm, 1 bmb in W2 move to Portland", ATTACK),
        ("Send 3 inf, 1 arm and 1 bmb from Western Zone 2 to attack Portland", ATTACK),
        ("Attack on Portland: | - 3 inf, 1 arm, 1 bomber from W2", ATTACK),
        ("West: | Combat Movement | 3 inf 1 arm 1 bmb W2 > POR", ATTACK),
        ("Round 2 | West: | " + ATTACK, ATTACK),
        ("West, round 2 orders: | " + ATTACK, ATTACK),
        ("Going for Portland this turn | TURN WEST 2 | " + ATTACK, ATTACK),
        ("West: " + ATTACK, ATTACK),
        ("Attack Portland with 3 inf", "MOVE 3 inf W2-POR"),
        ("Attack Portland with everything in W2", "MOVE ALL W2-POR"),
        ("Move the infantry from W6 into L.A.", "MOVE ALL inf W6-LOS"),
        ("Move all 4 infantry from W6 to Los Angeles", "MOVE 4 inf W6-LOS"),
        ("Attack Portland with 2 inf from W2 and 2 hel from W4", "MOVE 2 inf W2-POR | MOVE 2 hel W4-POR"),
        ("Attack Portland from W2 with 2 inf and from W4 with 2 hel", "MOVE 2 inf W2-POR | MOVE 2 hel W4-POR"),
        ("Move 2 inf from W2 and both helicopters from W4 to Portland", "MOVE 2 inf W2-POR | MOVE ALL hel W4-POR"),
        ("Move 1 inf from W2 to W1 and 1 inf from W2 to W3", "MOVE 1 inf W2-W1 | MOVE 1 inf W2-W3"),
        ("Move 1 arm from W1 via WWA to Seattle", "MOVE 1 arm W1-WWA-SEA"),
        ("Move 1 arm from W1 to Seattle", "MOVE 1 arm W1-WWA-SEA"),
        ("Blitz the armor from W1 through Western Washington into Seattle", "MOVE ALL arm W1-WWA-SEA"),
        ("Attack Seattle via West Washington with 1 armor from W1", "MOVE 1 arm W1-WWA-SEA"),
        ("Move 1 arm from W1 to WWA and then to Seattle", "MOVE 1 arm W1-WWA-SEA"),
        ("Take Western Washington with 1 armor from W1", "MOVE 1 arm W1-WWA"),
        (f"{ATTACK} | NCM bomber from Portland to W2", f"{ATTACK} | REGROUP 1 bmb POR-W2"),
        (f"{ATTACK} | Non-combat movement: | Move the bomber from Portland to W2", f"{ATTACK} | REGROUP 1 bmb POR-W2"),
        (f"{ATTACK} | Fly the bomber back to W2", f"{ATTACK} | REGROUP 1 bmb POR-W2"),
        (f"{ATTACK} | Bomber returns to W3", f"{ATTACK} | REGROUP 1 bmb POR-W3"),
        (f"{ATTACK} | Land the bomber in W2", f"{ATTACK} | REGROUP 1 bmb POR-W2"),
        (f"{ATTACK}, then return the bomber to W2", f"{ATTACK} | REGROUP 1 bmb POR-W2"),
        ("Bomber from W2 attacks Portland and returns to W3", "MOVE 1 bmb W2-POR | REGROUP 1 bmb POR-W3"),
        ("Attack Portland (POR: 2 inf) with 1 inf from Western Zone 2 (W2)", "MOVE 1 inf W2-POR"),
        (f"{ATTACK} (combined arms) | Everything else stays put | That's all, thanks | Non-combat: | None", ATTACK),
        (f"{ATTACK} | Move the bomber from Portland to W2", f"{ATTACK} | REGROUP 1 bmb POR-W2"),
        (f"{ATTACK} | After the battle, return all aircraft to W2", f"{ATTACK} | REGROUP ALL bmb POR-W2"),
        ("WEST | Phase 1: Purchase | 2 inf | Phase 2: Deploy | 2 inf W3", "PLACE 2 inf W3"),
        ("Land 3 infantry in W3", "PLACE 3 inf W3"),
        (
            "Purchase 3 units: 3 infantry (3 PUs) | Deploy 1 infantry in W3 and 2 in W5",
            "PLACE 1 inf W3 | PLACE 2 inf W5",
        ),
        (f"Purchase: none | {ATTACK} | No non-combat moves", ATTACK),
        ("Non combat move 1 mech from W4 to W6", "REGROUP 1 mec W4-W5-W6"),
        ("Buy 3 inf, 3 arm | Place 3 inf in W1 | Deploy 3 armor to W3", "PLACE 3 inf W1 | PLACE 3 arm W3"),
        ("Purchase: | 2 infantry | 1 bomber | Deploy: | W3: 2 inf, 1 bomber", "PLACE 2 inf 1 bmb W3"),
        ("Purchase 2 inf and 2 arm | Place them in W5", "PLACE 2 inf 2 arm W5"),
        ("Buy 2 inf 1 arm | Place 1 inf in W1 and the rest in W3", "PLACE 1 inf W1 | PLACE 1 inf 1 arm W3"),
        ("Buy 2 tanks | auto place", "PLACE 1 arm W3 | PLACE 1 arm W5"),
        ("3 mechs and 2 helos go in W3", "PLACE 3 mec 2 hel W3"),
        ("Helicopters from W4 support the attack on Portland", "MOVE ALL hel W4-POR"),
        ("W2 attacks Portland", "MOVE ALL W2-POR"),
        ("Move the W1 tank to Western Washington | W6 holds.", "MOVE 1 arm W1-WWA"),
        ("I'll attack Portland with 3 inf | GO", "MOVE 3 inf W2-POR"),
        ("Place the rest however you like.", "AUTO PLACE"),
        ("Both W4 helicopters bomb Portland, then land in W3", "MOVE ALL hel W4-POR | REGROUP ALL hel POR-W3"),
        (f"{ATTACK} | Afterwards fly the bombers back to where they came from", f"{ATTACK} | REGROUP 1 bmb POR-W2"),
        (f"{ATTACK} | Planes return home", f"{ATTACK} | REGROUP 1 bmb POR-W2"),
        (f"{ATTACK} | Planes return to base.", f"{ATTACK} | REGROUP 1 bmb POR-W2"),
        (f"{ATTACK} | After the battle the bomber flies to W3", f"{ATTACK} | REGROUP 1 bmb POR-W3"),
        (f"{ATTACK} | After the battle all bombers fly to W3", f"{ATTACK} | REGROUP ALL bmb POR-W3"),
        (f"{ATTACK} | Land the W2 bomber in W3", f"{ATTACK} | REGROUP 1 bmb POR-W3"),
        ("Western Zone 3 gets 3 infantry, a tank and a helicopter", "PLACE 3 inf 1 arm 1 hel W3"),
        ("W3 and W5 get a bomber and a helicopter each", "PLACE 1 hel 1 bmb W3 | PLACE 1 hel 1 bmb W5"),
        ("Place 2 mechs in zone 3", "PLACE 2 mec W3"),
        ("Attack Portland from zone 2 with 3 inf", "MOVE 3 inf W2-POR"),
        ("In W3 I put 2 infantry and 2 tanks", "PLACE 2 inf 2 arm W3"),
        ("Put an infantry and a mech in W1, W3 and W5", " | ".join(f"PLACE 1 inf 1 mec W{n}" for n in "135")),
        ("Tank from W1 takes Western Washington.", "MOVE 1 arm W1-WWA"),
        (
            "Everything in W2 attacks Portland, and a helicopter from W4 joins in.",
            "MOVE ALL W2-POR | MOVE 1 hel W4-POR",
        ),
        ("Send a tank from W2 into Portland, supported by 2 hel from W4", "MOVE 1 arm W2-POR | MOVE 2 hel W4-POR"),
        ("Attack Portland with the W2 tank and the W4 helicopter", "MOVE 1 arm W2-POR | MOVE 1 hel W4-POR"),
        (
            "Attack Portland with the 2 inf from W2, the W2 inf, the W4 helicopter and 1 armor and 1 bomber from W2",
            "MOVE 2 inf ALL inf W2-POR | MOVE 1 hel W4-POR | MOVE 1 arm 1 bmb W2-POR",
        ),
        ("Buy 2 tanks for W3", "PLACE 2 arm W3"),
        ("Buy 2 tanks and place them in W3", "PLACE 2 arm W3"),
        ("Place 2 inf in W3. Attack Portland with 3 inf from W2.", "PLACE 2 inf W3 | MOVE 3 inf W2-POR"),
    ],
)
def test_an_invaders_turn(mail, meant):
    assert orders(WEST, mail) == meant


@pytest.mark.parametrize(
    ("mail", "meant"),
    [
        ("Lasers on Western Washington | Build tower in Kansas City", "STRIKE WWA | TOWER KAN"),
        ("Fire the lasers at Los Angeles and WWA", "STRIKE LOS WWA"),
        ("Use 1 laser strike on LA", "STRIKE LOS"),
        ("Strikes: | Los Angeles | Western Washington", "STRIKE LOS | STRIKE WWA"),
        ("Deploy the new laser tower in Denver", "TOWER DEN"),
        ("Strike the armor in Western Washington | Strike LA with the laser", "STRIKE WWA | STRIKE LOS"),
        ("Deploy 2 militia in Denver and Chicago (one each)", "PLACE 1 mil DEN | PLACE 1 mil CHI"),
        ("Militia in Denver and Chicago, one each", "PLACE 1 mil DEN | PLACE 1 mil CHI"),
        (
            "Deploy an infantry in Dallas, one militia in Denver and the other in Chicago.",
            "PLACE 1 inf DAL | PLACE 1 mil DEN | PLACE 1 mil CHI",
        ),
        ("Seattle's tank attacks Western Washington too", "MOVE 1 arm SEA-WWA"),
        ("Attack WWA with Seattle's tank and Salt Lake City's bomber", "MOVE 1 arm SEA-WWA | MOVE 1 bmb SLC-WWA"),
        ("Laser tower: Chicago", "TOWER CHI"),
        ("Place militia in Seattle", "PLACE 1 mil SEA"),
        ("Place the militia in Seattle", "PLACE 1 mil SEA"),
        ("Place militia in Seattle, Portland and Denver", "PLACE 1 mil SEA | PLACE 1 mil POR | PLACE 1 mil DEN"),
        ("Put one infantry in each of Denver and Chicago", "PLACE 1 inf DEN | PLACE 1 inf CHI"),
        ("Place 1 mil in Denver, tower in Chicago", "PLACE 1 mil DEN | TOWER CHI"),
        ("Counterattack Western Washington with the infantry and tank from Seattle", "MOVE 1 arm ALL inf SEA-WWA"),
        ("Americans: | auto place the rest | Auto-strike", "AUTO PLACE | AUTO STRIKE"),
        ("Place the rest automatically", "AUTO PLACE"),
        ("~~TOWER DET~~ | [b]TOWER CHI[/b]", "TOWER CHI"),
    ],
)
def test_the_usas_turn(mail, meant):
    assert orders(USA, mail) == meant


def test_a_zone_with_only_a_number_is_the_writers_own():
    assert orders(SETUP, "Zone 1: 2 mechs", "SOUTH") == "PLACE 2 mec S1"
    assert refusals(send(USA, "Move 1 arm from Seattle to zone 1"))


def test_setups():
    assert orders(started(), "Place 2 infantry each in Seattle, Portland | Denver: 1 armor, 1 bomber | auto place") == (
        "PLACE 2 inf SEA | PLACE 2 inf POR | PLACE 1 arm 1 bmb DEN | AUTO PLACE"
    )
    mail = (
        "West: | W1: 5 infantry | W2 - 3 inf, 2 mech | 4 armor and 1 mech in W3 | Place all remaining units in W4 | GO"
    )
    assert orders(SETUP, mail) == "PLACE 5 inf W1 | PLACE 3 inf 2 mec W2 | PLACE 1 mec 4 arm W3 | PLACE 3 hel 2 bmb W4"


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("Attack Portland with 1 arm", "Say where the arm comes from: W1 or W2"),
        ("Move 3 inf from W2 and W6 to Portland", "Say which units come from W2"),
        ("Attack Seattle with 1 inf", "No inf that is free to move can reach SEA"),
        ("Move 1 inf W2-POR (only if South attacks)", "cannot have conditions"),
        ("Put an infantry and a mech in W3 and W5", "for each territory, or to be shared"),
        ("Move 1 inf from W2 to POR and 1 inf from W6 to LA and 1 hel from W4", "Say where from and where to"),
        ("Buy 3 inf", "Say where the 3 inf go"),
    ],
)
def test_what_could_mean_two_things_is_asked(line, question):
    step = send(WEST, line)
    assert question in refusals(step)[0]
    assert nothing_filed(step, WEST)


def test_of_two_routes_that_differ_the_safer_is_drafted_and_the_other_named():
    step = send(position("WEST", "W2 [WEST] WEST 1 arm"), "MOVE 1 arm W2-WWA\nGO")
    assert step.verdicts[0].remark.startswith("Read as MOVE 1 arm W2-W1-WWA. The other way is W2-POR-WWA")
    assert step.verdicts[1].remark.startswith("Not played yet")


@pytest.mark.parametrize(
    "line",
    [
        "Build towr in Kansas Cty",
        "Hi, can you place a tower in Denver",
        "Put up one of those laser things somewhere safe, like Kansas City",
        "Denver desperately needs some militia",
    ],
)
@pytest.mark.parametrize("mail", ["{}\nMOVE 1 arm SEA-WWA\nGO", "{}\nTURN USA 2\nGO", "MOVE 1 arm SEA-WWA\nGO\n{}"])
def test_nothing_is_played_beside_a_try_that_is_not_taken(line, mail):
    assert RULES.status(send(USA, mail.format(line)).state).waiting == {"USA"}


def test_an_unknown_word_is_named_and_go_waits_until_the_reading_has_been_seen():
    step = send(WEST, "The W1 tank yeets into Western Washington\nGO")
    assert held_back(step)
    assert step.verdicts[0].remark == "Read as MOVE 1 arm W1-WWA, passing over 'yeets'."
    assert RULES.status(filed(step.state, "Looks good, go ahead.")).waiting == set()
    assert RULES.status(filed(WEST, "The W1 tank rolls into Western Washington. Go!")).waiting == set()


def test_aircraft_are_not_left_to_land_among_the_enemy():
    state = position("USA", "SGA [USA] USA 1 hel | TAM [USA] EAST 2 inf | MIA [EAST] EAST 1 inf")
    assert orders(state, "Send the helicopter to Miami") == "MOVE 1 hel SGA-MIA | REGROUP 1 hel MIA-ATL"
    assert orders(state, "MOVE 1 hel SGA-MIA") == "MOVE 1 hel SGA-MIA"


@pytest.mark.parametrize(
    "talk",
    [
        "I will attack Portland with 3 inf from W2",
        "Should I move 3 inf from W2 to Portland?",
        "South: | you could move 3 inf from W2 to Portland",
        "Don't attack Portland from W2 with 3 inf",
        "If you take Dallas, I move 3 inf W2-POR",
        "West: | well played",
        "Please concede",
        "Go on",
        "None",
        "Drop it",
        "Forfeit!",
        "Regards, | West",
        "All the best to you and the rest",
        "Did you place the bombers?",
        "You placed your tanks well",
        "You do have a lot of tanks",
        "Whatever, the tanks are fine for me",
    ],
)
def test_talk_files_nothing_and_takes_nothing_back(talk):
    drafted = filed(WEST, "MOVE 1 inf W2-W1")
    assert nothing_filed(send(drafted, talk.replace(" | ", "\n")), drafted)


@pytest.mark.parametrize("landing", ["land the bombers in Dallas", "regroup 2 bombers from San Antonio to Dallas"])
def test_aircraft_that_attack_their_own_land_are_told_why_they_stay(landing):
    state = position("USA", "KAN [USA] USA 2 bmb | SAT [USA] SOUTH 1 inf")
    assert "USA still controls SAT" in refusals(send(state, f"2 bombers from Kansas City attack SAT\n{landing}"))[0]


def test_a_slip_in_a_long_name_is_shown_whole():
    assert "'San Fransiskoh'. Did you mean SFO" in refusals(send(started(), "2 infantry in San Fransiskoh"))[0]
