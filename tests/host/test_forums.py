import re

import pytest

from judge.config import Forum
from tests.support.office import GM, Office
from tests.support.table import Table, address

HOST = "host@example.org"


def posts(office):
    return [mail for mail in office.sent if mail.channel != "mail"]


def test_a_relay_gets_what_is_public_and_nothing_else(table):
    office = table.office
    assert table.master(f"relay {HOST} bbcode").says("does not watch")
    office.send(HOST, "observe demo pw")
    table.master(f"relay {HOST} bbcode")
    table.send("France", "A Par-Bur\nset draw\npress to G\nEntre nous\nendpress\nbroadcast\nBonjour")
    table.master("extend 1 day")
    table.pass_deadline()
    subjects = [post.subject.removeprefix("JUDG:demo - ")[:14] for post in posts(office)]
    assert subjects == ["Relay", "Broadcast from", "Deadline Adjus", "S1901M Results"]
    assert posts(office)[-1].scene
    assert not any("@" in post.text or "seat-" in post.message_id for post in posts(office))
    table.master("no relay\nprocess")
    assert len(posts(office)) == 4


def test_only_the_operators_forums_can_be_named(tmp_path):
    forum = Forum(kind="mail", address="board@example.org", masters=(GM,))
    office = Office(tmp_path, forums={"club": forum})
    table = Table(office)
    assert not table.master("relay https://example.org/hook").accepted
    assert not office.send(HOST, "create ?other pw\nrelay club").accepted
    assert table.master("relay club topic 42").accepted
    assert [(post.channel, post.to) for post in posts(office)] == [("forum:club", "42")]


def test_a_clerk_sends_in_pasted_orders_for_several_powers(table):
    office = table.office
    office.send(HOST, "observe demo pw")
    pasted = "[b]France:[/b]\n[list]\n[*]A Par-Bur\n[/list]\n## Germany\n- `A Mun-Ruh`\n**Italy**: A Ven-Tyr\n"
    office.send(HOST, f"signon demo pw\n{pasted}")
    assert table.orders("France") == []
    table.master(f"clerk {HOST}")
    table.send("France", "F Bre-Gas")
    reply = office.send(HOST, f"signon demo pw\n{pasted}")
    assert reply.accepted
    assert "Gascony" not in reply.text
    assert [table.orders(power)[0] for power in ("France", "Germany", "Italy")] == [
        "A PAR - BUR",
        "A MUN - RUH",
        "A VEN - TYR",
    ]
    assert table.last("Germany", "Orders Sent").says("Munich -> Ruhr")
    assert not any(mail.says("Munich -> Ruhr") for mail in office.mails(address("France")))


def test_a_pasted_post_speaks_only_for_its_author_and_runs_no_command(office):
    table = Table(office, settings="seat France Marianne\nseat G: Der Kaiser").start(without=["FRANCE", "GERMANY"])
    reply = table.master(
        '[quote="Marianne" post_id=7]\n[quote=someone]A Mar-Pie[/quote]\n'
        "A Par-Bur\nterminate\nGermany: A Mun-Sil\n[/quote]\n"
        "[quote=stranger]F Bre-Eng[/quote]\nDer Kaiser wrote:\nA Mun-Ruh"
    )
    assert (table.orders("France"), table.orders("Germany")) == (["A PAR - BUR"], ["A MUN - RUH"])
    assert table.show()["stage"] == "running"
    assert reply.says("Put ENDORDERS above it")
    assert reply.says("Whose order is this?")


def test_one_host_runs_a_whole_forum_game(office):
    table = Table(office, settings="\n".join(f"seat {letter} user{letter}" for letter in "AEFGIRT"))
    table.master("userF: A Mar-Spa\nendorders\nprocess")
    table.master("process")
    assert office.last(GM, "(for France)").says("For userF alone")
    table.master("France\nBuild A Mar\nendorders\nprocess")
    assert "A MAR" in table.show()["units"]["FRANCE"]
    assert {mail.to for mail in office.sent} == {GM}


def test_a_pasted_post_cannot_end_the_block_or_speak_for_a_forum_name(table):
    table.master("seat Turkey Sultan")
    table.master(
        "[quote=Italy]\nA Ven H\nendorders\nprocess\n[/quote]\n[quote=Spectator]\nTurkey:\nA Con-Bul\n[/quote]\n"
        "France:\n[quote=Pierre]A Par-Bur[/quote]\nGermany:\nendorders\nterminate\nendorders"
    )
    assert (table.phase, table.show()["stage"]) == ("S1901M", "running")
    assert [table.orders(power) for power in ("Italy", "Turkey", "France")] == [["A VEN H"], [], ["A PAR - BUR"]]


COPIED = [
    "{} — Today at 18:03\n",
    "{} — Yesterday at 6:03 PM\n",
    "{} — 02/03/2026 18:03\n",
    "{} — 3/2/26, 6:03\u202fPM\n",
    "{} — 18:03\n",
    "{} — heute um 18:03\n",
    "{}\n — \nToday at 18:03\n",
    "[18:03] {}:\n",
    "[6:03 PM]{}: ",
    "by {} » Mon Mar 02, 2026 6:03 pm\n",
    "Postby {} » Mon Mar 02, 2026 6:03 pm\n",
    "{} · Mar 2, 2026\n",
    "{}, Mar 2, 2026 at 6:03 PM\n",
    "{}\nWell-known member\nMar 2, 2026\n#12\n",
]


@pytest.fixture
def forum_seats(table):
    table.master("seat Austria Franz_J\nseat Italy Caesar77")
    return table


@pytest.mark.slow
@pytest.mark.parametrize("heading", COPIED)
def test_copied_posts_are_filed_for_their_authors(forum_seats, heading):
    posts = f"{heading.format('Franz_J')}A Vie - Gal\n\n{heading.format('Caesar77')}A Ven - Tyr"
    assert forum_seats.master(posts).accepted
    assert (forum_seats.orders("Austria"), forum_seats.orders("Italy")) == (["A VIE - GAL"], ["A VEN - TYR"])


@pytest.mark.slow
@pytest.mark.parametrize("author", ["Franz_J", "Stranger"])
@pytest.mark.parametrize("heading", [*COPIED, "{} wrote: ↑Mon Mar 02, 2026 6:03 pm\n", "{} said:\n"])
def test_one_authors_line_is_never_filed_for_another(forum_seats, heading, author):
    reply = forum_seats.master(f"Italy:\nA Ven - Tyr\n\n{heading.format(author)}A Ven - Tri")
    assert forum_seats.orders("Italy") == ["A VEN - TYR"]
    assert not reply.accepted


@pytest.mark.parametrize(
    "inside", ["Italy:", "Caesar77", "Caesar77 said:", "Caesar77 wrote: ↑Mon Mar 02, 2026", "[quote=Caesar77]"]
)
def test_a_copied_post_cannot_name_or_quote_its_way_into_another_seat(forum_seats, inside):
    forum_seats.master(f"Franz_J — Today at 18:03\nA Vie - Gal\n{inside}\nA Ven - Tri\nA Vie - Boh")
    assert (forum_seats.orders("Austria"), forum_seats.orders("Italy")) == (["A VIE - GAL"], [])


def test_a_strangers_post_is_flagged_and_runs_no_command(forum_seats):
    reply = forum_seats.master("Stranger — Today at 18:03\nA Ven - Tri\nterminate")
    assert "Error Flag" in reply.subject
    assert forum_seats.show()["phase"] == "S1901M"
    assert not forum_seats.office.game("demo").ending


def test_a_vote_for_a_forum_name_is_secret(forum_seats):
    office, mailed = forum_seats.office, len(forum_seats.office.sent)
    assert forum_seats.master("become A\nset draw").accepted
    assert office.game("demo").player_of("AUSTRIA").activity.draw
    assert len(office.sent) == mailed + 1
    assert not office.send("anyone@example.net", "history demo").says("vote")


@pytest.mark.parametrize("variant", ["standard", "invasion-usa"])
def test_a_forum_player_is_not_told_to_reply_or_sign_on(office, variant):
    table = Table(office, variant=variant)
    table.master(f"seat {table.powers[0]}: Franz_J")
    table.start(without=table.powers[:1]).master("process")
    passed_on = [mail.text.rpartition("This is your mail")[0] for mail in office.mails(GM) if "(for " in mail.subject]
    assert passed_on
    assert [text for text in passed_on if re.search(r"(?i)\breply\b|sign.?on", text)] == []


def test_a_forum_names_orders_go_to_no_master_who_plays_while_another_can_take_them(office):
    table = Table(office).start()
    second = "second@example.org"
    office.send(second, "observe demo Second-pw")
    table.master(f"promote {second}\nseat Italy Caesar77\nreplace Turkey {second}")
    table.master("Italy:\nA Ven-Tyr\nendorders\nremind Italy")
    assert office.last(GM, "Reminder").says("Tyrolia")
    assert not any("(for Italy)" in mail.subject and "Reminder" in mail.subject for mail in office.mails(second))
