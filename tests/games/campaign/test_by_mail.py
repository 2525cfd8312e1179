import itertools
import re
from pathlib import Path
from random import Random

import pytest

from judge.archive import Archive
from judge.cli import main
from judge.core.dice import SeededDice
from judge.core.play import Docket
from judge.host import turns
from tests.games.campaign.helpers import RULES
from tests.support.office import GM
from tests.support.table import Table, address, password

MANUAL = Path(__file__).parents[3] / "docs" / "fourteenth-century.md"


@pytest.fixture(autouse=True)
def england_invades_scotland_first(monkeypatch):
    """The seed is random, so choose one whose first throws are those in the manual."""
    for seed in map(str, itertools.count()):
        dice = SeededDice(seed, turns.START)
        RULES.begin(RULES.new(), dice, Docket("club", 0))
        if [throw.face for throw in dice.throws] == [2, 1]:
            return monkeypatch.setattr(turns, "new_secret", lambda seed=seed: seed)
    return None


def club(office, *realms, settings=""):
    table = Table(office, "club", "fourteenth-century", settings)
    for realm in realms:
        assert table.send(realm, "").accepted
    assert table.master("force begin").accepted
    return table


def test_the_mails_in_the_manual(office):
    blocks = re.findall(r"```(mail|judge)\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert {kind for kind, _ in blocks} == {"mail", "judge"}
    for kind, text in blocks:
        if kind == "judge":
            assert any(mail.says(text) for mail in office.mails("ann@example.org"))
        else:
            sender, _, body = text.removeprefix("From: ").partition("\n\n")
            reply = office.send(sender, body)
            assert reply.accepted, reply.text
            office.wait(seconds=1)
    assert office.game("club").player_of("FRANCE").roles == {"FRANCE", "SCOTLAND"}
    office.pass_deadline("club")
    assert office.show("club")["phase"] == "1300s, battle 3"
    office.wait(days=2)
    assert office.show("club")["phase"] == "1310s, battle 5"


@pytest.mark.slow
def test_a_century_by_mail(office):
    Table(office, "club", "fourteenth-century")
    players = {}
    for number in range(3):
        player, roles = f"player{number}@example.org", [power.role for power in RULES.powers[number::3]]
        players[player] = RULES.correspondent(frozenset(roles), Random(number))
        for role in roles:
            assert office.send(player, f"signon {role}@club word{number}").accepted
    office.send(GM, "signon Mclub Gm-hunter2\nforce begin")
    for mail in office.sent:  # which grows as they answer
        if mail.to in players and (answer := players[mail.to](mail.subject, mail.text)):
            assert office.reply(mail, "\n".join(answer)).accepted
            office.wait(seconds=1)
    assert office.show("club")["phase"] == "End of the century"
    for player in players:
        chronicles = [
            mail for mail in office.mails(player) if "Chronicle" in mail.subject and "Re:" not in mail.subject
        ]
        assert len(chronicles) == 10
        assert chronicles[-1].says("has won the Hundred Years' War.")


def test_a_dispute_outlasts_the_deadline_and_the_master_ends_it(office):
    table = club(office, "ENGLAND", "SCOTLAND")
    office.reply(table.last("ENGLAND"), "RESULT England wins")
    office.reply(table.last("SCOTLAND"), "DISPUTE")
    table.pass_deadline()
    assert table.phase == "1300s, battle 1"
    office.reply(office.last(GM, "disputed"), "RESULT battle 1 Scotland wins")
    office.wait(seconds=1)
    assert table.last("ENGLAND", "Battle 2").says("Scotland wins. The game master has so ruled.")


def test_an_undisputed_report_stands_at_the_deadline(office):
    table = club(office, "ENGLAND", "SCOTLAND")
    table.send("SCOTLAND", "RESULT draw")
    office.wait(days=27)
    assert table.phase == "1300s, battle 1"
    office.wait(days=2)
    assert table.last("ENGLAND", "Battle 2").says("A draw. The result was not disputed by the deadline.")


def test_sides_that_agree_after_the_deadline_need_no_ruling(office):
    table = club(office, "ENGLAND", "SCOTLAND")
    office.wait(days=30)
    table.send("ENGLAND", "RESULT draw")
    assert table.phase == "1300s, battle 1"
    table.send("SCOTLAND", "CONFIRM")
    office.wait(seconds=1)
    assert table.phase == "1300s, battle 2"


def test_a_late_reply_does_not_land_on_the_next_battle(office):
    table = club(office, "ENGLAND", "SCOTLAND")
    announcement = table.last("ENGLAND")
    table.master("RESULT draw")
    office.wait(seconds=1)
    table.master("England fights for the attacker")
    assert office.reply(announcement, "RESULT draw").says("written before battle 2")
    assert table.show()["orders"] == {}


def test_after_a_rollback_the_same_result_brings_the_same_battle(office):
    table = club(office, "ENGLAND", "SCOTLAND")
    seen = []
    for _ in range(2):
        table.send("ENGLAND", "RESULT England wins")
        table.send("SCOTLAND", "CONFIRM")
        office.wait(seconds=1)
        assert table.phase == "1300s, battle 2"
        seen.append(office.game("club").state.open[0].thrown)
        assert table.master("ROLLBACK 1").accepted
        office.wait(hours=1)
        assert table.phase == "1300s, battle 1"
    assert seen[0] == seen[1]


def test_a_century_of_dice_plays_itself(office):
    table = club(office, "ENGLAND", settings="SET BATTLES DICE")
    office.wait(hours=1)
    assert table.phase == "End of the century"
    assert sum(mail.says("The dice decided") for mail in office.mails(address("ENGLAND"))) == 30


def test_four_members_fight_a_decade_of_three_battles_at_once_with_a_dispute(office, monkeypatch, tmp_path, capsys):
    # England invades France, Russia revolts against the Golden Horde, and Poland attacks Lithuania.
    monkeypatch.setattr(turns, "new_secret", lambda: "2079")
    table = Table(office, "club", "fourteenth-century", "SET BATTLES 3\nSET LAST DECADE 1300")
    realms = {"ann": "england russia", "bob": "france", "cat": "horde poland", "dan": "lithuania"}
    ann, bob, cat, dan = (f"{name}@example.org" for name in realms)
    for name, held in realms.items():
        mail = "\n".join(f"signon {realm}@club {name}sword" for realm in held.split())
        assert office.send(f"{name}@example.org", mail).accepted
    table.master("force begin")
    first = {member: office.last(member) for member in (ann, bob, cat, dan)}
    assert "fight battles 1 and 2" in first[ann].subject
    deadline = office.deadline("club")

    office.wait(days=5)
    story = "The archers held the ridge until dusk."
    assert office.reply(first[ann], f"RESULT England wins\nREPORT\n{story}\nRESULT the Horde lost").accepted
    assert office.reply(office.last(cat), "DISPUTE\nHer cavalry was over the points.").accepted
    assert office.last(GM).says("Her cavalry was over the points.")
    assert office.reply(office.last(bob), "Confirmed, thanks").accepted
    assert office.last(dan).says("England wins. Both sides agree.")
    assert office.reply(first[dan], "Result: we lost").accepted  # a reply to the first mail is still in time
    assert office.deadline("club") == deadline

    table.pass_deadline()
    assert table.phase == "1300s, battle 2"
    assert office.last(bob).says("Poland wins. The result was not disputed by the deadline. Poland and Lithuania unite")
    assert office.reply(office.last(GM), "RESULT battle 2 draw").accepted
    assert table.phase == "End of the campaign"
    chronicle = office.last(dan, "Chronicle")
    assert chronicle.says(story)
    assert chronicle.says("1. England and Russia 1 1 0 1. Poland and Golden Horde 1 1 0 3. France 0 0 1")
    assert not any(mail.says("cavalry") for member in (ann, bob, dan) for mail in office.mails(member))
    (tmp_path / "record.json").write_text(table.master("record").attachments["club-record.json"])
    assert main(["verify", str(tmp_path / "record.json")]) == 0
    assert "Verified: " in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize(
    "mail",
    [
        "signon wales@club pw\nsignon golden-horde@club pw\nsignon Fclub pw",
        "signon wales,horde,france@club pw",
        "join Wales, the Golden Horde and France@club pw",
        "signon Wales Golden Horde France@club pw",
    ],
)
def test_a_member_takes_several_realms_in_one_mail(office, mail, begun):
    table = Table(office, "club", "fourteenth-century")
    if begun:
        table.master("force begin")
    reply = office.send("ann@example.org", mail)
    assert reply.accepted, reply.text
    assert [player.roles for player in office.game("club").players] == [{"WALES", "GOLDEN-HORDE", "FRANCE"}]


def test_a_list_with_a_realm_that_is_taken_takes_none(office):
    Table(office, "club", "fourteenth-century").send("FRANCE", "")
    assert office.send("ann@example.org", "signon wales,france@club pw").says("France is taken")
    assert not office.game("club").members_at("ann@example.org")


def test_in_diplomacy_a_list_takes_no_seat(office):
    Table(office)
    assert not office.send("ann@example.org", "signon england,france@demo pw").accepted
    assert not office.game("demo").players


def test_reminders_leave_time_to_arrange_an_evening(office):
    table = club(office, "ENGLAND", "SCOTLAND", "FRANCE")
    deadline, days_left = office.deadline("club"), []
    while office.now < deadline:
        before = len(table.mails("ENGLAND"))
        office.wait(days=1)
        if any("Reminder" in mail.subject for mail in table.mails("ENGLAND")[before:]):
            days_left.append((deadline - office.now).days)
    assert days_left == [7, 2]
    assert table.last("ENGLAND", "Reminder").says("RESULT battle 1 England wins")
    assert not any("Reminder" in mail.subject for mail in table.mails("FRANCE"))


def test_a_story_may_begin_its_lines_like_commands(office):
    table = club(office, "ENGLAND", "SCOTLAND")
    story = "Press on, cried the king.\nHelp came at dusk.\nSet upon by knights, we held.\nResign they did not."
    story += "\nResults were mixed on the left."
    assert table.send("ENGLAND", f"RESULT draw\nREPORT\n{story}\nPRESS TO Scotland\nA secret").accepted
    assert office.game("club").state.open[0].stories == {"ENGLAND": story}
    assert table.last("SCOTLAND", "Press").says("A secret")


def test_the_summary_ranks_the_members(office):
    table = club(office, "ENGLAND", "SCOTLAND")
    office.send(address("SCOTLAND"), f"signon wales@club {password('SCOTLAND')}")
    table.master("RESULT Scotland wins")
    assert table.master("summary").says("1. Scotland and Wales 1 0 0 2. England 0 0 1")


def test_the_master_is_asked_for_someone_to_fight_for_an_empty_realm(office):
    table = club(office, "ENGLAND", "FRANCE")
    mail = office.last(GM, "find a player for battle 1")
    assert office.reply(mail, re.search(r".* FIGHTS FOR .*", mail.text)[0]).accepted
    assert table.last("FRANCE").says("You fight for the defender, Scotland.")


def test_the_site_shows_a_battle_report_as_text(office, tmp_path):
    table = club(office, "ENGLAND", "SCOTLAND", settings="set list")
    table.send("ENGLAND", "RESULT draw\nREPORT\nA <script>grim</script> day. Write to ann@example.org")
    table.send("SCOTLAND", "CONFIRM")
    Archive(tmp_path / "site", None).update(office.db, office.desk.host.editions)
    pages = "".join(page.read_text() for page in (tmp_path / "site" / "club").glob("*.html"))
    assert "A &lt;script&gt;grim&lt;/script&gt; day." in pages
    assert "ann@example.org" not in pages


def test_get_map_in_a_running_game_shows_it_as_it_stands(office):
    table = club(office, "ENGLAND")
    assert table.send("ENGLAND", "GET MAP").scene["battles"] == [[1, "England", "Scotland", "England invades Scotland"]]


@pytest.mark.parametrize("rolled_back", [False, True])
def test_a_reply_about_one_battle_outlasts_a_new_throw_for_another_but_not_a_rollback(office, monkeypatch, rolled_back):
    monkeypatch.setattr(turns, "new_secret", lambda: "2079")  # battle 3: Poland attacks Lithuania
    table = club(office, "ENGLAND", "POLAND", "LITHUANIA", settings="SET BATTLES 3")
    call = office.last(address("POLAND"))
    office.wait(hours=1)
    assert table.master("Throw again for battle 1 please").accepted
    if rolled_back:
        call = office.last(address("POLAND"))
        assert table.master("ROLLBACK").accepted
    assert office.reply(call, "RESULT we won").says("written before") == rolled_back
    assert ("POLAND" in office.show("club")["orders"]) != rolled_back


@pytest.mark.parametrize("thought", ["no wait, it was a draw", "Sorry, scratch that", "no wait, Scotland won"])
@pytest.mark.parametrize("order", ["CONFIRM", "CONFIRM ALL", "RESULT England wins"])
def test_a_second_thought_below_a_result_leaves_the_battle_open(office, order, thought):
    table = club(office, "ENGLAND", "SCOTLAND")
    assert table.send("ENGLAND", "RESULT England wins\nCan't wait for the next one!").accepted
    assert table.send("SCOTLAND", f"{order}\n{thought}").says("Line 3 seems to take this back")
    assert not table.master(f"RESULT draw\n{thought}").accepted
    assert table.show()["orders"] == {"ENGLAND": ["RESULT attacker"]}


def test_a_report_with_no_end_publishes_no_phone_number(office):
    table = club(office, "ENGLAND", "SCOTLAND")
    story = "REPORT\nThe archers won the day."
    assert table.send("ENGLAND", f"{story}\n\nAnn Lee\n0113 496 0000").says("Put END REPORT at its end")
    assert table.send("ENGLAND", f"{story}\nEND REPORT\nAnn Lee\n0113 496 0000").accepted
    assert "0113" not in repr(office.game("club").state) and "archers" in repr(office.game("club").state)


def test_the_record_holds_no_reasons_that_were_for_the_master_alone(office, tmp_path):
    table = club(office, "ENGLAND", "SCOTLAND")
    table.send("ENGLAND", "RESULT England wins")
    table.send("SCOTLAND", "DISPUTE\nShe moved my schiltron.")
    table.master("RESULT draw")
    table.master("terminate")
    record = office.send("stranger@example.net", "record club").attachments["club-record.json"]
    (tmp_path / "record.json").write_text(record)
    assert '"objectors": ["defender"]' in record and "schiltron" not in record
    assert main(["verify", str(tmp_path / "record.json")]) == 0


@pytest.mark.parametrize("settings", ["", "set gunboat"])
def test_the_standings_have_the_names_that_members_give_unless_the_game_is_anonymous(office, settings):
    table = club(office, "ENGLAND", "SCOTLAND", settings=settings)
    table.send("ENGLAND", "set name Ann Lee")
    table.master("RESULT England wins")
    assert table.send("SCOTLAND", "summary").says("1. Ann Lee (England)") == (not settings)
    assert ("Ann Lee" in repr(office.game("club").state)) == (not settings)
