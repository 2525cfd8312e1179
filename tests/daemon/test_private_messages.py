"""Private messages, from a stand-in forum through the daemon and back."""

import asyncio
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from judge.config import load_config
from judge.core.errors import JudgeError
from judge.daemon.map_renderer import MapRenderer
from judge.daemon.run_once import run_once
from judge.games import catalogue
from judge.host.storage import load_game, save_game
from judge.operator import doctor, status
from judge.store import accounts, last_run
from judge.store.database import open_database
from judge.store.editions import Editions
from tests.support.forums import KEY
from tests.support.judge_process import GM, Judge, player, signon
from tests.support.message_servers import Discord, Discourse, running
from tests.support.postoffices import Embedded, until

SETTINGS = 'address = "judge@example.org"\noutbox = "out"\narchive = false\n'


@pytest.fixture(params=[Discourse, Discord])
def forum(request):
    with running(request.param()) as server:
        yield server


@pytest.fixture
def judge(tmp_path, forum, monkeypatch):
    """France is played by ann, who has written once."""

    async def draw(self, pictures, room):
        return [b"png"] * len(pictures)

    monkeypatch.setattr(MapRenderer, "_draw", draw)
    judge = Judge(tmp_path, SETTINGS + forum.settings("club"))
    with judge.prepare() as setup:
        setup.game()
        # Only the gateway tells of a newcomer to Discord, and `tick` has none.
        number = str(forum.id_of("ann"))
        setup.desk.write(accounts.register, "club", number, "ann", number, datetime.now(UTC))
        setup.send(player("FRANCE"), f"{signon('FRANCE')}\nset address club:ann")
        setup.desk.db.execute("DELETE FROM outbox WHERE channel != 'mail'")
    return judge


def tick(judge, now=None):
    async def once():
        async with run_once(load_config(judge.settings), now) as work:
            await work.tick()
            await work.finish()
            return work.troubles

    return asyncio.run(once())


def orders(judge):
    with judge.prepare() as setup:
        return sorted(setup.show()["orders"].get("FRANCE", []))


def as_master(judge, text):
    with judge.prepare() as setup:
        setup.send(GM, f"signon Mdemo Pw-retsam\n{text}")


@pytest.mark.slow
def test_a_message_takes_effect_once_and_an_edit_never(judge, forum):
    message = forum.write("ann", "```\nA Par - Bur\n```\n> A Mar - Spa")
    assert tick(judge) == tick(judge) == []
    (reply,) = forum.texts("ann")
    assert "Burgundy" in reply
    forum.edit(message, "A Par - Pic")
    assert tick(judge) == tick(judge) == []
    assert ["Edits are never" in " ".join(text.split()) for text in forum.texts("ann")] == [False, True]
    assert orders(judge) == ["A PAR - BUR"]


def test_a_message_that_was_edited_before_it_was_read_is_as_late_as_its_edit(judge, forum):
    message = forum.write("ann", "A Par - Bur")
    before = datetime.now(UTC).timestamp()
    forum.edit(message, "A Par - Pic")
    tick(judge)
    assert orders(judge) == ["A PAR - PIC"]
    assert judge.query("SELECT arrived >= ? FROM inbox WHERE sender = 'club:ann'", before) == [(1,)]


@pytest.mark.slow
def test_results_are_short_and_a_reply_to_them_counts_for_their_phase_only(judge, forum):
    forum.write("ann", "A Par - Bur")
    tick(judge)
    as_master(judge, "process")
    tick(judge)
    results, text = forum.received("ann")[-1], forum.texts("ann")[-1]
    assert len(text.partition("![Map]")[0]) <= 2000
    assert "France: order" in text[:200]
    assert "All results" not in text.partition("![Map]")[0]
    assert {"map-1.png", "whole-message.txt"} <= set(results["files"]) if "files" in results else "![Map]" in text
    as_master(judge, "process")
    tick(judge)
    forum.write("ann", "A Bur - Bel", reply_to=results)
    tick(judge)
    assert (orders(judge), "never carried" in forum.texts("ann")[-1]) == ([], True)


def test_a_reply_whose_answer_is_lost_is_not_doubled(judge, forum):
    forum.write("ann", "A Par - Bur")
    forum.lose_answers = 1
    tick(judge, now := datetime.now(UTC))
    assert judge.query("SELECT count(*) FROM outbox WHERE next_try IS NOT NULL") == [(1,)]
    tick(judge, now + timedelta(minutes=1))
    assert judge.query("SELECT count(*) FROM outbox WHERE next_try IS NOT NULL") == [(0,)]
    assert len(forum.texts("ann")) == 1


def test_what_was_written_while_the_clock_was_ahead_is_taken_once_it_is_put_right(judge, forum):
    written = datetime.now(UTC)
    tick(judge, written + timedelta(hours=5))
    forum.write("ann", "A Par - Bur")
    tick(judge, written + timedelta(hours=6))
    assert orders(judge) == []
    tick(judge, written + timedelta(hours=2))
    assert orders(judge) == ["A PAR - BUR"]


@pytest.mark.parametrize("forum", [Discourse], indirect=True)
def test_half_a_character_in_a_name_or_a_message_holds_up_nothing(judge, forum):
    forum.write("b\ud800b", "list \ud800")
    forum.write("ann", "A Par - Bur\n\ud800")
    assert (tick(judge), orders(judge)) == ([], ["A PAR - BUR"])


@pytest.mark.slow
def test_a_long_backlog_is_read_whole_and_in_order_through_rate_limits(judge, forum):
    forum.write("ann", "A Mar - Spa")
    for _ in range(110):
        forum.write(
            "judge",
            "An earlier answer",
            **({"topic": 1} if isinstance(forum, Discourse) else {"channel": forum.id_of("ann")}),
        )
    forum.write("ann", "A Par - Pic")
    forum.write("ann", "A Par - Bur")
    forum.limit_every = 4
    assert tick(judge) == []
    assert forum.limited
    assert orders(judge) == ["A MAR - SPA", "A PAR - BUR"]


def test_closed_messages_are_reported_to_the_master(judge, forum):
    forum.closed.add("ann")
    as_master(judge, "process")
    tick(judge)
    ((letter,),) = judge.query("SELECT letter FROM outbox WHERE recipient = ? AND letter LIKE '%Bounced%'", GM)
    assert "France" in letter
    assert "closed" in letter


@pytest.mark.slow
def test_doctor_and_status_tell_of_a_forum_that_cannot_be_read(judge, forum):
    def findings():
        return [each for each in doctor.examine(load_config(judge.settings)) if each.topic == "forum club"]

    assert {each.grade for each in findings()} == {doctor.Grade.OK}
    settings = judge.settings.read_text()
    judge.settings.write_text(settings.replace(KEY, "an-old-key"))
    assert {each.grade for each in findings()} == {doctor.Grade.FAULT}
    assert "The forum club was not read" in tick(judge)[0]
    with pytest.raises(JudgeError, match="not flowing on the forum club"):
        status.check(load_config(judge.settings), datetime.now(UTC))
    judge.settings.write_text(settings)
    assert tick(judge) == []
    assert status.check(load_config(judge.settings), datetime.now(UTC))


@pytest.mark.parametrize("forum", [Discourse], indirect=True)
def test_on_discourse_only_a_topic_between_the_two_counts_or_is_written_in(judge, forum):
    forum.write("ann", "A Par - Pic", forum.open_topic("ann", "judge", "bob"))
    forum.write("ann", "F Bre - Pic", forum.open_topic("ann", "judge", groups=["staff"]))
    left = forum.open_topic("ann", "judge")
    forum.write("ann", "F Bre - Eng", left)
    forum.write("bob", "", left, post_type=3, action_code="user_left")
    own = forum.write("ann", '[quote="bob, post:1, topic:1"]\nA Par - Gas\n[/quote]\nA Mar - Spa')["topic_id"]
    tick(judge)
    assert orders(judge) == ["A MAR - SPA"]
    forum.topics[own]["users"].append("bob")
    seen_by_bob = forum.texts("bob")
    as_master(judge, "process")
    tick(judge)
    assert forum.texts("bob") == seen_by_bob
    assert "France: order" in forum.texts("ann")[-1]


@pytest.mark.parametrize("forum", [Discourse], indirect=True)
def test_on_discourse_every_page_of_topics_is_read(judge, forum):
    forum.write("ann", "A Par - Bur")
    for number in range(forum.PAGE):
        forum.write("bob", "Hello, all of you", forum.open_topic("bob", f"friend{number}", "judge"))
    tick(judge)
    assert orders(judge) == ["A PAR - BUR"]


@pytest.mark.slow
def test_a_year_of_invasions_by_mail_discourse_and_discord(tmp_path):
    with Embedded() as post, running(Discourse()) as club, running(Discord()) as lounge:
        settings = post.settings(top="archive = false\npoll_seconds = 0.5") + club.settings() + lounge.settings()
        with Judge(tmp_path, settings) as judge:
            _play_a_year(judge, post, {"ann": club, "bob": lounge})


def _play_a_year(judge, post, forums):
    games = catalogue(judge.data / "boards")

    def game():
        with closing(open_database(judge.data)) as db:
            return load_game(db, Editions(db, games), "demo")

    with judge.prepare() as setup:
        setup.send(GM, "create ?demo Pw-retsam invasions\nset no maps")
        roles = [min(seat) for seat in load_game(setup.desk.db, setup.desk.host.editions, "demo").seats]
        setup.send(GM, f"signon Mdemo Pw-retsam\ndummy {', '.join(roles[3:])} simple")
        setup.send(player(roles[0]), f"{signon(roles[0])}\nset no maps")
    lounge, seats = forums["bob"], dict(zip(forums, roles[1:3], strict=True))
    judge.start()
    until(lambda: lounge.identified, "the gateway")
    for name, forum in forums.items():
        forum.limit_every = 7
        forum.write(name, f"join {seats[name]}@demo\nset no maps")
    judge.wait_until_done(2)
    taken = 2

    phases = []
    while len(phases) < 2 or (now := game()).status.phase[1:-1] == phases[0][1:-1] or now.status.phase[0] != "S":
        now = game()
        phases.append(now.status.phase)
        written = {
            role: "\n".join(now.rules.play(now.state, frozenset({role}), Random(1))) or "list" for role in roles[:3]
        }
        if len(phases) == 1:
            lounge.drop_gateway()
        elif len(phases) == 2:
            judge.kill()
        messages = {name: forum.write(name, written[seats[name]]) for name, forum in forums.items()}
        post.send(player(roles[0]), f"{signon(roles[0])}\n{written[roles[0]]}")
        taken += 3
        if len(phases) == 2:
            judge.start()
            until(lambda taken=taken: judge.query("SELECT count(*) FROM inbox")[0][0] > taken - 3, "a message")
            judge.kill()
            judge.start()
        judge.wait_until_done(taken)
        filed = game()
        assert not filed.missing()
        if len(phases) == 1:
            until(lambda: lounge.identified > 1, "the gateway again")
            for name, forum in forums.items():
                forum.edit(messages[name], "resign")
            judge.wait_until_done(taken := taken + 2)
            assert game().state == filed.state
        post.send(GM, "signon Mdemo Pw-retsam\nprocess")
        judge.wait_until_done(taken := taken + 1)
    judge.stop()

    assert phases[0] == "S455M"
    assert len(phases) >= 3
    assert judge.query("SELECT count(*) FROM outbox WHERE error IS NOT NULL") == [(0,)]
    assert "made the judge fail" not in judge.log
    for name, forum in forums.items():
        replies = [text for text in forum.texts(name) if text.startswith("Signed on as")]
        assert (len(replies), forum.limited > 0) == (1 + len(phases), True)
        assert not any("Not accepted" in text for text in replies)


@pytest.mark.slow
def test_after_a_restore_messages_are_taken_again_in_their_turn_among_the_mails(judge, forum):
    def units():
        with judge.prepare() as setup:
            return setup.show()["phase"], sorted(setup.show()["units"]["FRANCE"])

    with Embedded() as post:
        judge.settings.write_text(post.settings(top="archive = false") + forum.settings("club"))
        tick(judge)
        backup = judge.data.parent / "backup.db"
        judge.query("VACUUM INTO ?", str(backup))
        for order in ("A Par - Bur", "A Bur - Bel"):
            forum.write("ann", order)
            tick(judge)
            time.sleep(2.1)  # a mail is stamped to the second
            post.send(GM, "signon Mdemo Pw-retsam\nprocess")
            tick(judge)
            time.sleep(1.1)
        played = units()
        assert "A BEL" in played[1]
        last_run.write(judge.data, datetime.now(UTC))  # as a minute later
        for file in judge.data.glob("judge.db*"):
            file.unlink()
        backup.rename(judge.data / "judge.db")
        assert tick(judge) == []
        assert units() == played


@pytest.mark.parametrize("forum", [Discord], indirect=True)
@pytest.mark.slow
def test_on_discord_a_post_in_a_server_is_no_order(judge, forum):
    with judge.start():
        until(lambda: forum.identified, "the gateway")
        forum.write("ann", "A Par - Pic", channel=7, guild_id="5")
        forum.write("ann", "A Mar - Spa")
        judge.wait_until_done(1)
        judge.stop()
    assert orders(judge) == ["A MAR - SPA"]


@pytest.mark.slow
def test_the_daemon_holds_only_the_game_whose_forum_is_down(judge, forum):
    def phases():
        return [turns for (turns,) in judge.query("SELECT json_extract(record, '$.turn') FROM games ORDER BY name")]

    tick(judge)
    forum.write("ann", "A Par - Bur")
    forum.down = True
    with judge.prepare() as setup:
        setup.game("other")
        for name in ("demo", "other"):
            game = load_game(setup.desk.db, setup.desk.host.editions, name)
            game.times.deadline = game.times.grace = datetime.now(UTC) + timedelta(seconds=1)
            game.times.reminder = None
            setup.desk.write(save_game, game)
    first, _ = phases()
    with judge.start():
        until(lambda: phases()[1] > first, "the deadline of the game by mail")
        judge.wait_for_log("Reading the forum club failed")
        assert phases()[0] == first
        forum.down = False
        until(lambda: phases()[0] > first, "the deadline of the game on the forum")
        judge.stop()
    assert "A BUR" in judge.show()["units"]["FRANCE"]


@pytest.mark.parametrize("forum", [Discord], indirect=True)
def test_on_discord_a_long_text_that_became_a_file_is_read_and_a_quotation_is_not(judge, forum):
    files = [forum.attachment("message.txt", "A Par → Bur\r\n".encode()), forum.attachment("plan.txt", b"A Par - Pic")]
    forum.write("ann", "", attachments=files)
    forum.write("ann", "A Mar - Spa\n>>> he wants\nF Bre - Eng")
    tick(judge)
    assert orders(judge) == ["A MAR - SPA", "A PAR - BUR"]
    assert "An attachment was not read" in forum.texts("ann")[0]
