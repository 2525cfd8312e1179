import pytest

from judge.mail.secrets import REPLY_TOKEN
from judge.store import outbox
from tests.support.office import GM
from tests.support.table import Table, address, password

WATCHER = "watcher@example.org"


def readers(table, words):
    return {mail.to.partition("@")[0].removesuffix(".player") for mail in table.office.sent if words in mail.text}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("PRESS TO EG", "england germany"),
        ("press +eg", "england germany"),
        ("Press to England, Germany:", "england germany"),
        ("press to eng and G", "england germany"),
        ("press to M", "gm"),
        ("press to all but ROT", "austria england germany italy gm"),
        ("press -Russia, Observers", "austria england germany italy turkey gm"),
        ("press to all", "austria england germany italy russia turkey gm watcher"),
        ("broadcast", "austria england germany italy russia turkey gm watcher"),
        ("press to Ger", ""),
        ("press to all but GM", ""),
        ("press to Ita", ""),
        ("press to Germani", ""),
        ("press", ""),
        ("press grey to E", ""),
        ("press to E fake to G", ""),
    ],
)
def test_press_reaches_those_named_and_nobody_else(table, header, expected):
    table.office.send(WATCHER, "observe demo pw")
    reply = table.send("France", f"{header}\nMeet me in Belgium\nendpress\nA Par-Bur")
    assert readers(table, "Meet me") - {"france"} == set(expected.split())
    assert reply.accepted == bool(expected)
    assert table.orders("France") == ["A PAR - BUR"]


@pytest.mark.parametrize("header", ["press to England", "press to Fra", "postal press", "diary"])
def test_no_line_of_press_is_obeyed(table, header):
    table.send("France", f"{header}\nA Par-Bur\nset password Stolen1\nresign\nendpress")
    assert table.orders("France") == []
    assert table.send("France", "").says("Signed on as France")


def test_press_is_headed_as_njudge_heads_it(table):
    table.send("Germany", "press to France\nGuten Tag\n\n  indented\nsignoff\nA Mun-Bur")
    mail = table.last("France")
    assert mail.subject == "JUDG:demo - Press: France and Germany"
    assert mail.text.startswith(
        f"Message from {address('Germany')} as Germany to France in 'demo':\n\nGuten Tag\n\n  indented"
    )
    assert table.orders("Germany") == []


@pytest.mark.parametrize("rest", ["", "signoff", "press to E\nNow!\nendpress"])
def test_a_doubtful_ending_is_asked_about_so_that_orders_do_not_go_to_a_rival(table, rest):
    assert table.send("France", f"press to G\nPeace!\nend press\nA Par-Bur\n{rest}").says("Is line 4 the end")
    assert readers(table, "Par-Bur") == set()


def test_press_that_runs_on_gives_away_no_password_or_token(table):
    start = table.last("France")
    lines = f"hello Fdemo {password('France')}\nSignon Xother Other9\nset password Next3\n"
    lines += f"signon Gx\nWrap4\nhello france demo Split5\n{start.message_id}"
    table.office.reply(start, f"press to G\nHi\n{lines}")
    text = table.last("Germany").text
    assert "Hi" in text
    assert not REPLY_TOKEN.search(text)
    assert not any(
        word in text for word in (password("France"), "Other9", "Next3", "Wrap4", "Split5", "You play France")
    )


def test_grey_press_is_unsigned_except_to_the_master(office):
    table = Table(office, settings="set grey/white").start()
    table.send("France", "press to G, M\nBeware\nendpress\nbroadcast\nBoo")
    for mail in table.mails("Germany")[-2:]:
        assert "france" not in (mail.subject + mail.text).lower()
        assert " from " not in mail.subject
    assert office.last(GM, "Press: France, Germany").says("as France")


@pytest.mark.parametrize(
    ("setting", "header"), [("no press", "broadcast"), ("none", "press to G"), ("no partial", "press to G")]
)
def test_restricted_games_still_allow_press_with_the_master(office, setting, header):
    table = Table(office, settings=f"set {setting}").start()
    assert not table.send("France", f"{header}\nPsst").accepted
    table.send("France", "press to M\nA question")
    table.master("press to F\nAn answer")
    assert (readers(table, "Psst"), readers(table, "A question")) == (set(), {"gm"})
    assert table.last("France").says("An answer")


def test_the_master_reads_private_press_only_if_the_players_were_told(table):
    table.send("France", "press to G\nFirst")
    table.master("set all press")
    table.send("France", "press to G\nSecond")
    assert table.last("Italy").says("copies of private press")
    assert ("gm" in readers(table, "First"), "gm" in readers(table, "Second")) == (False, True)


def test_history_has_broadcasts_and_no_private_press(table):
    table.send("France", "broadcast\nVive la France\nendbroadcast\npress to G\nEntre nous")
    history = table.office.send(WATCHER, "history demo").text
    assert ("Vive la France" in history, "Entre nous" in history) == (True, False)


def test_a_monitor_and_a_muted_observer_get_no_broadcasts(table):
    table.office.send(WATCHER, "observe demo pw\nset no broadcast")
    table.office.send("monitor@example.org", "monitor me@demo pw")
    table.send("France", "broadcast\nHear ye")
    assert not readers(table, "Hear ye") & {"watcher", "monitor"}


def test_correspondents_share_a_thread_and_write_under_their_names(table):
    receipt = table.send("France", "set name Zoë O'Hara\npress to G\nBonjour")
    first = table.last("Germany")
    table.office.reply(first, "press to F\nHallo")
    second = table.last("France")
    assert (first.subject, first.references[0]) == (second.subject, second.references[0])
    assert "Bonjour" not in receipt.text
    assert not table.last("Germany").says("deadline")
    assert table.office.game("demo").player_of("FRANCE").name == "Zoë O'Hara"


@pytest.mark.parametrize("name", ["Germany", "The Master", "judge", "x) <a@b.c>"])
def test_a_name_cannot_pose_as_another(table, name):
    assert not table.send("France", f"set name {name}").accepted


def test_the_log_is_for_the_correspondents_alone(table):
    table.send("France", "press to G\nEntre nous")
    assert [table.send(p, "press log").says("Entre nous") for p in ("France", "Germany", "Italy")] == [
        True,
        True,
        False,
    ]
    assert not table.master("become G\npress log").says("Entre nous")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "author"), [("white", "France (Ada)"), ("gunboat", "France"), ("grey", "Grey press")]
)
@pytest.mark.parametrize("header", ["press to G", "broadcast"])
def test_a_name_shows_only_where_the_writer_is_known(office, monkeypatch, setting, author, header):
    table, letters = Table(office, settings=f"set {setting}").start(), []
    monkeypatch.setattr("judge.store.outbox.queue", _noting(letters))
    table.send("France", f"set name Ada\n{header}\nBonjour")
    (letter,) = [each for each in letters if each.to == address("Germany")]
    assert letter.author == author
    assert ("Ada" in repr(letter), "France" in repr(letter)) == (setting == "white", setting != "grey")


def _noting(letters, queue=outbox.queue):
    def note(db, letter, *rest, **options):
        letters.append(letter)
        return queue(db, letter, *rest, **options)

    return note
