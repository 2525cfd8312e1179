"""What people really write around invitations, disputes and endings, and whether the answer helps them on."""

import pytest

from tests.support.office import GM
from tests.support.table import Table, address

SAM, CAT = "sam@example.net", "cat@example.net"


@pytest.fixture
def table(office):
    return Table(office).start()


def test_a_second_statement_says_what_it_replaces(office, table):
    table.master("declare draw")
    assert table.send("Russia", "eog\nFirst bit\nendpress").says("First bit")
    reply = table.send("Russia", "eog\nPS thanks\nendpress")
    assert reply.says("replaces your earlier statement") and reply.says("First bit") and reply.says("PS thanks")


@pytest.mark.parametrize("signature", ["\n\nCat Jones\n07700 900123", "\ncat jones, leeds"])
def test_a_statement_with_no_end_publishes_no_signature(office, table, signature):
    table.master("declare draw")
    assert table.send("England", f"EOG\nI never moved.{signature}").says("Put ENDPRESS below its last line")
    assert table.send("Turkey", "EOG\nNor did I.").accepted
    office.wait(days=8)
    assert not table.send("Italy", "EOG\n07700 900456").accepted
    assert table.last("France").says("Nor did I") and "jones" not in repr(table.mails("France")).lower()


@pytest.mark.parametrize("heading", ["broadcast", "press to all but Italy"])
def test_public_press_with_no_end_publishes_no_phone_number(table, heading):
    assert not table.send("England", f"{heading}\nGood luck.\n\nCat Jones\n+44 (0)7700 900123").accepted
    assert not table.last("France").says("Good luck")
    assert table.send("England", f"{heading}\nGood luck in 1901.\n\nCat").accepted
    assert table.send("England", f"{heading}\nRing me:\n07700 900123\nendpress").accepted


def test_the_author_of_a_statement_from_an_undone_ending_is_reminded_of_it(office, table):
    table.master("declare draw")
    table.send("Germany", "EOG\nEarly secret\nENDPRESS")
    table.master("resume\ndeclare win Italy")
    reminder = table.last("Germany", "Statement on File")
    assert reminder.says("Early secret")
    office.reply(reminder, "EOG\nWell played\nENDPRESS")
    office.wait(days=8)
    assert table.last("France").says("Well played") and not table.last("France").says("Early secret")


def test_an_ejected_player_who_never_had_a_password_gives_a_statement(office):
    table = Table(office, settings=f"invite {SAM}")
    office.reply(office.last(SAM), "yes")
    table.master("force begin")
    (power,) = office.game("demo").members_at(SAM)[0].roles
    table.master(f"eject {power}\nreplace {power} {CAT}\neject {power}\ndeclare draw")
    assert office.reply(office.last(SAM, "Statement"), "EOG\nSorry I left\nENDPRESS").accepted
    office.wait(days=8)
    assert office.last(SAM, "Statements").says("Sorry I left")
    assert not any("Statement" in mail.subject for mail in office.mails(CAT))


def test_a_draw_that_leaves_powers_out_says_how_the_scores_fall(table):
    reply = table.master("declare draw between France and Germany")
    assert reply.says("leaves out Austria, England") and reply.says("Russia 22.9") and reply.says("SET SCORING DRAW")
    reply = table.master("resume\nset scoring draw\ndeclare draw France, Germany")
    assert reply.says("France 50.0; Germany 50.0.") and not reply.says("SET SCORING DRAW")
    assert not table.master("resume\ndeclare draw").says("leaves out")


def test_the_mail_after_the_last_year_names_the_first_and_no_goal(table):
    table.master("set last year 1901\nprocess")
    assert table.last("France", "Results").says("It takes 18")
    table.master("process")
    last = table.last("France", "Game Over")
    assert last.says("First: Russia.") and not last.says("It takes")


def test_the_chart_has_only_years_that_were_finished(table):
    table.master("process\ndeclare draw")
    assert not table.last("France").says("Start 1901")
    table.master("resume\nprocess\ndeclare draw")
    assert table.last("France").says("Start 1901")


def test_a_yes_to_an_earlier_offer_hears_of_the_present_one(office, table):
    office.send(SAM, "standby demo pw")
    table.master("eject England, Russia")
    first = office.last(SAM, "England")
    table.master(f"replace England {CAT}")
    reply = office.reply(first, "Yes please")
    assert reply.says("no longer on offer") and reply.says("to take Russia") and not reply.says("SIGNON")
    assert not office.reply(first, "yes", sender="eve@example.net").says("Russia")
    assert not office.game("demo").members_at(SAM)
    office.reply(reply, "yes")
    assert office.game("demo").player_of("RUSSIA").addresses == [SAM]


def test_a_yes_may_answer_the_judges_latest_mail(office):
    Table(office, settings=f"invite {SAM}")
    asked_again = office.reply(office.last(SAM), "Sure, sounds fun. I'm away till Tuesday though")
    office.reply(asked_again, "YES", sender=CAT)
    assert not office.game("demo").players
    assert office.reply(asked_again, "YES").says("You have joined")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sender", "text", "hint"),
    [
        (address("Italy"), "Sorry guys I have to drop out, too busy", "RESIGN"),
        (address("Italy"), "I resign", "RESIGN"),
        (address("Italy"), "Hey I sent my orders on Monday!! Where did they go?", "RECEIPTS"),
        (address("Italy"), "Can somebody call me about this", "PRESS TO MASTER"),
        (GM, "Also invite eve@example.org please", "INVITE <addresses>"),
        (GM, "start the game now", "FORCE BEGIN"),
        (GM, "remind the late ones please", "REMIND"),
        (GM, "declare Germany the winner", "DECLARE WIN"),
        (GM, "undo", "ROLLBACK"),
        (SAM, "my games?", "MY GAMES"),
        (SAM, "What games am I in?", "MY GAMES"),
        (SAM, "forgot", "FORGOT"),
        (SAM, "Hi, I'd like to create a game of standard diplomacy called pub, password beer", "CREATE"),
    ],
)
def test_plain_words_get_the_command_and_change_nothing(office, table, sender, text, hint):
    before = table.show()
    reply = office.send(SAM, text) if sender == SAM else office.reply(office.last(sender), text)
    assert reply.says(hint), reply.text
    assert table.show() == before


def test_hints_are_for_what_the_sender_may_do_and_did_not(office, table):
    assert office.send(SAM, "", subject="My games").says("MY GAMES")
    assert not office.reply(table.last("Italy"), "Germany is the winner, surely").says("DECLARE")
    assert not office.reply(table.last("Italy"), "I will never quit\nA Rom H").says("RESIGN")


def test_the_master_of_a_forced_start_hears_of_the_empty_seats(office):
    assert Table(office).start(without=["ITALY", "TURKEY"]).master("force begin").says("DUMMY")
    start = office.last(GM, "Starting")
    assert start.says("not shared out: Italy and Turkey") and not start.says("need do nothing")


def test_receipts_by_season_and_by_address_tell_of_unread_text(table):
    table.send("Austria", "Orders below\n-- \nA Vie-Gal")
    table.master("process")
    for asked in ("for Austria spring 1901", address("Austria"), f"{address('Austria')} S1901"):
        reply = table.master(f"receipts {asked}")
        assert reply.says("a signature") and not reply.says("France"), reply.text
    texts = [table.send("France", f"receipts {each}") for each in (address("Austria"), SAM)]
    assert all(reply.says("holds no seat whose receipts you may see") for reply in texts)


def test_dummy_takes_a_list_of_powers(office):
    assert Table(office, variant="invasions").master("dummy Britons, Huns").accepted
    assert {role for player in office.game("demo").players if player.dummy for role in player.roles} == {
        "BRITONS",
        "HUNS",
    }


def test_two_realms_at_one_address_are_one_member_with_one_copy(office):
    table = Table(office, variant="fourteenth-century")
    table.master(f"replace England {SAM}")
    table.master(f"replace Russia {SAM}\nforce begin")
    assert [member.roles for member in office.game("demo").members_at(SAM)] == [{"ENGLAND", "RUSSIA"}]
    assert len([mail for mail in office.mails(SAM) if "Starting" in mail.subject]) == 1


def test_a_master_who_also_plays_is_told_how_to_be_each(office):
    reply = office.send(GM, "create ?demo lamplight\nsignon ?demo secondpw")
    assert reply.says("CREATE has signed this mail on") and reply.says("in a mail of its own")
    joined = office.send(GM, "signon france@demo secondpw")
    assert office.reply(joined, "dummy all").says("below SIGNON Mdemo and the master's password")
    assert not office.send(SAM, "signon italy@demo thirdpw\ndummy all").says("SIGNON Mdemo")


def test_computers_are_named_once_and_are_not_awaited(office):
    table = Table(office)
    table.send("France", "")
    reply = table.master("dummy all")
    assert reply.text.count("The computer plays") == 1 and reply.says("Awaited: France.")


@pytest.mark.parametrize(("setting", "shown"), [("", True), ("set key sesame", False), ("set gunboat", False)])
def test_create_says_truly_whether_strangers_can_see_addresses(office, setting, shown):
    assert office.send(GM, f"create ?demo lamplight\n{setting}").says("can ask for the players' addresses") == shown
    assert office.send(SAM, "signon france@demo secondpw sesame").accepted
    assert office.send(GM, "signon Mdemo lamplight\ndummy all simple").accepted
    assert (SAM in office.send(CAT, "list demo\nhistory demo\nsummary demo").text) == shown


@pytest.mark.parametrize("typed", ["France against Austria", "france vs austria", "France Austria"])
def test_a_variant_is_known_by_its_title(office, typed):
    assert office.send(GM, f"create ?demo lamplight {typed}").accepted
    assert office.game("demo").rules.variant == "france-austria"
    assert office.send(SAM, f"practice {typed}").accepted
    assert any(mail.says("France against Austria") for mail in office.mails(SAM))


@pytest.mark.parametrize("line", ["practice chaso", "practice France in chaso", "create ?demo lamplight chaso"])
def test_a_misspelt_variant_is_asked_about(office, line):
    reply = office.send(SAM, line)
    assert not reply.accepted and reply.says("Did you mean chaos?")
