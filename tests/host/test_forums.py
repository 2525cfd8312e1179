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
