import pytest

from tests.support.office import GM, Office
from tests.support.table import GM_PASSWORD, Table, address, password

STRANGER = "stranger@example.net"


def test_a_game_starts_when_its_last_seat_is_taken(office):
    table = Table(office).start(without=["TURKEY"])
    assert table.phase == "forming"
    reply = table.send("Turkey", "A Con-Bul")
    assert table.phase == "S1901M"
    assert reply.says("the game has started")
    assert table.orders("Turkey") == ["A CON - BUL"]
    assert table.last("France", "Game Starting").says("You play France")


@pytest.mark.parametrize(
    "line",
    [
        "signon Fdemo {}",
        "SIGNON france@DEMO {}",
        "signon demo {}",
        "signon ?demo {}",
        "hello fdemo {}",
        "signon F demo {}",
    ],
)
def test_ways_to_sign_on(table, line):
    table.office.send(address("France"), f"Dear judge,\n{line.format(password('France'))}\nA Par-Bur")
    assert table.orders("France") == ["A PAR - BUR"]


def test_a_wrong_password_does_nothing(table):
    reply = table.office.send(address("France"), f"signon Fdemo {password('France').upper()}\nA Par-Bur\nresign")
    assert reply.says("That password is wrong")
    assert table.orders("France") == []
    assert password("France").upper() not in reply.text


def test_a_sign_on_from_elsewhere_is_copied_to_the_usual_address(table):
    reply = table.office.send(STRANGER, f"signon Fdemo {password('France')}\nA Par-Bur")
    assert table.last("France").says(f"a mail that {STRANGER} sent")
    assert table.office.reply(reply, "A Par-Pic").says("not signed on")
    assert table.orders("France") == ["A PAR - BUR"]


def test_one_sign_on_for_each_mail(table):
    reply = table.send("France", f"A Par-Bur\nsignon Gdemo {password('Germany')}\nA Mun-Ruh")
    assert reply.says("can sign on once")
    assert (table.orders("France"), table.orders("Germany")) == (["A PAR - BUR"], [])
    assert password("Germany") not in reply.text


def test_everyday_sentences_are_not_commands(table):
    prose = "Hello there everyone\nWatch out Germany\nJoin me tomorrow\nCreate some chaos\nResign or die\nTry harder"
    reply = table.send("France", f"{prose}\nA Par-Bur")
    assert reply.accepted
    assert table.orders("France") == ["A PAR - BUR"]


def test_preferences_give_the_best_total(office):
    Table(office)
    wishes = ["E[FG]T", "England, Turkey", "F", "G", "I", "A", "R"]
    for number, wish in enumerate(wishes):
        office.send(f"p{number}@example.org", f"signon ?demo pw{number}\nset preference {wish}")
    seats = {player.addresses[0][:2]: min(player.roles) for player in office.game("demo").players}
    assert [seats[f"p{number}"] for number in range(3)] == ["ENGLAND", "TURKEY", "FRANCE"]


def test_a_claimed_power_is_kept_from_the_draw(office):
    table = Table(office)
    table.send("Italy", "")
    assert office.send(STRANGER, "signon Idemo other").says("Italy is taken")
    for number in range(6):
        office.send(f"p{number}@example.org", f"join demo pw{number}\nset pref {'*' if number else 'I'}")
    assert office.game("demo").player_of("ITALY").addresses == [address("Italy")]
    assert office.send(STRANGER, "signon ?demo late").says("has no seat")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("create ?demo pw", "already a game"),
        ("create ?../x pw", "letters and digits"),
        ("create ?other pw chess", "Variants: standard"),
        ("create ?other", "password is lacking"),
        ("signon Fnothing pw", "no such game"),
        ("signon Xdemo pw", "no such power"),
    ],
)
def test_mistakes_name_their_cause(table, line, cause):
    assert table.office.send(STRANGER, line).says(cause)


def test_the_operator_can_restrict_creation(tmp_path):
    office = Office(tmp_path, creators=("*@club.example.org",))
    assert office.send(STRANGER, "create ?one pw").says("operator chooses")
    assert office.send("ann@club.example.org", "create ?one pw").says("You have created")


def test_a_game_named_like_a_seat_cannot_capture_sign_ons(table):
    table.office.send(STRANGER, f"create ?fdemo pw\nreplace England {address('France')}")
    table.office.send(address("France"), f"signon Fdemo {password('France')}\nA Par-Bur")
    assert table.orders("France") == ["A PAR - BUR"]
    assert table.office.send(STRANGER, "signon fdemo pw").says("Master in 'fdemo'")


def test_a_private_game_needs_its_key(office):
    table = Table(office, settings="set key Sesame9")
    for line in ("join france@demo pw", "join france@demo pw wrong", "observe demo pw", "list demo", "history demo"):
        assert office.send(STRANGER, line).says("is private")
    assert office.send(STRANGER, "join france@demo pw Sesame9").says("You have joined")
    assert table.master("list").says(STRANGER)
    assert not any("Sesame9" in mail.text for mail in office.sent)


def test_observers_get_results_and_can_leave(table):
    watching = table.office.send(STRANGER, "watch demo pw")
    table.pass_deadline()
    assert table.office.last(STRANGER).subject == "JUDG:demo - S1901M Results"
    table.office.reply(watching, "resign")
    table.pass_deadline()
    assert not any("F1901M Results" in mail.subject for mail in table.office.mails(STRANGER))


def test_guessing_is_slowed_but_locks_nobody_out(table):
    office = table.office
    for guess in range(5):
        assert office.send(STRANGER, f"signon Fdemo guess{guess}").says("password is wrong")
    assert office.send(STRANGER, f"signon Fdemo {password('France')}").says("was not tried")
    for guess in range(25):
        office.send(f"s{guess}@example.net", "signon Fdemo guess")
        office.send(address("France"), "signon Fdemo forged")
    assert office.send("fresh@example.net", "signon Fdemo guess").says("was not tried")
    assert table.send("France", "A Par-Bur").accepted
    office.wait(minutes=61)
    assert office.send(STRANGER, f"signon Fdemo {password('France')}").says("Signed on as France")


def test_a_forgotten_password(table):
    office = table.office
    answers = [office.send(sender, "forgot demo").text for sender in (STRANGER, address("France"))]
    assert answers[0] == answers[1]
    office.reply(table.last("France", "New Password"), "set password Fresh7")
    assert table.send("France", "").says("password is wrong")
    assert office.send(address("France"), "signon demo Fresh7").says("Signed on as France")


def test_a_changed_address(table):
    table.office.send(STRANGER, f"signon Fdemo {password('France')}\nset address")
    assert table.last("France").says(f"now goes to {STRANGER}")
    table.pass_deadline()
    assert "Results" in table.office.last(STRANGER).subject
    assert "Results" not in table.last("France").subject


def test_no_password_is_stored_or_mailed(table):
    office = table.office
    office.send(GM, f"sigmon Mdemo {GM_PASSWORD}\nhelp", subject=f"signon Mdemo {GM_PASSWORD}")
    table.send("France", f"set pasword Changed1\nmy password is {password('France')}\nA Par - {password('France')}")
    office.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    stored = (office.config.data / "judge.db").read_bytes()
    for word in (GM_PASSWORD, password("France"), "Changed1"):
        assert word.encode() not in stored
        assert not any(word in mail.text + mail.subject for mail in office.sent)


def test_too_many_commands_are_refused(table):
    reply = table.send("France", "set wait\n" * 150 + "A Par-Bur")
    assert reply.says("may hold 100 commands")
    assert table.orders("France") == []


def test_orders_that_a_mail_client_joined_to_the_sign_on_are_taken(table):
    table.office.send(address("France"), f"signon Fdemo {password('France')} A Par-Bur A Mar-Spa")
    assert table.orders("France") == ["A MAR - SPA", "A PAR - BUR"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "as Austria password banana",
        "Austria banana",
        "Austria",
        "password banana",
        "with password banana",
        "password: banana",
        "pw is banana",
        "banana as Austria",
        "please",
    ],
)
@pytest.mark.parametrize("verb", ["join pub", "signon ?pub"])
def test_a_sign_on_in_other_words_sets_no_password(office, verb, words):
    office.send("gm@example.org", "create ?pub secret")
    reply = office.send("ann@example.org", f"{verb} {words}")
    assert reply.says("which word is your password") and not reply.says("banana"), reply.text
    assert office.send("ann@example.org", "join austria@pub banana").says("You have joined")


def test_a_variant_is_not_taken_for_the_masters_password(office):
    assert office.send("gm@example.org", "create ?pub invasions").says("A password is lacking")
