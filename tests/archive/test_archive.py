import gzip
import os
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from xml.etree import ElementTree

import icalendar
import pytest

from judge.archive import Archive
from judge.archive.files import Folder
from judge.archive.update_state import folder_name
from judge.cli import main
from judge.core.errors import JudgeError
from judge.games import catalogue
from judge.store.database import open_database
from judge.store.editions import Editions
from tests.support.office import JUDGE
from tests.support.table import GM_PASSWORD, Table, password

ATOM = {"": "http://www.w3.org/2005/Atom"}


@pytest.fixture
def game(office):
    """A listed standard game in its first spring."""
    return Table(office, settings="set list").start()


def campaign(office, name="club", settings="set list"):
    table = Table(office, name, "fourteenth-century", settings)
    table.send("ENGLAND", "")
    table.master("force begin")
    return table


def fight(table, battles=1, result="draw"):
    for _ in range(battles):
        assert table.master(f"RESULT {result}").accepted
        table.office.wait(minutes=1)


@pytest.fixture
def drawn(office, game, monkeypatch):
    """The scenes that have been drawn."""
    rules, scenes = office.game("demo").rules, []
    draw = rules.draw
    monkeypatch.setattr(rules, "draw", lambda scene: scenes.append(scene) or draw(scene))
    return scenes


@pytest.mark.slow
def test_a_phase_has_its_map_orders_and_results(site, game):
    game.send("FRANCE", "A Par - Bur")
    game.master("process")
    assert site.update() == 1
    assert 'href="demo/index.html"' in site.read("index.html")
    assert "Burgundy" in site.read("demo/turn-1.html")
    assert 'href="turn-1.svg?v=' in site.read("demo/turn-1.html")
    assert site.read("demo/turn-1.svg") != site.read("demo/map.svg")
    assert f'datetime="{game.office.deadline("demo").isoformat()}"' in site.read("demo/index.html")


def test_an_empty_judge_has_a_front_page(site):
    assert site.update() == 0
    assert "No game is shown here yet" in site.read("index.html")


@pytest.mark.slow
def test_orders_on_file_and_private_press_change_nothing_that_is_shown(site, game):
    site.update()
    before = site.files()
    game.send("FRANCE", "A Par - Bur\nset draw\npress to G\nLet us stab England.\nendpress")
    site.update(afresh=True)
    assert site.files() == before


def test_no_address_password_or_unrevealed_seed_is_shown(site, office):
    table = campaign(office, settings="set list\nset comment Write to gm@example.org")
    table.send("ENGLAND", "broadcast\nI am at ann.other@mail.example.com now.")
    fight(table)
    site.update()
    everything = "\n".join(text for name, text in site.files().items() if "/" in name).replace(JUDGE, "")
    assert "I am at" in everything
    for private in ("@", GM_PASSWORD, password("ENGLAND"), office.game("club").seeds[0].value):
        assert private not in everything


def test_an_unlisted_game_appears_only_while_its_master_asks(site, office):
    table = campaign(office, "hushhush", settings="")
    site.update()
    without = site.files()
    assert "hushhush" not in str(without)
    table.master("set archive")
    site.update()
    assert "hushhush/turn-0.html" in site.files()
    table.master("set no archive")
    site.update()
    assert site.files() == without
    assert not (site.folder / "hushhush").exists()


def test_files_of_the_operator_are_never_deleted(site, office):
    table = campaign(office)
    site.update()
    own = ["robots.txt", "club/photo.jpg", "club/turn-9.html"]
    for name in own:
        (site.folder / name).write_text("mine")
    table.master("set unlist")
    site.update()
    assert [site.read(name) for name in own] == ["mine"] * 3
    assert sorted(os.listdir(site.folder / "club")) == ["photo.jpg", "turn-9.html"]


@pytest.mark.parametrize("name", ["index.html", "club/index.html"])
def test_files_of_the_operator_are_never_replaced(site, office, name):
    table = campaign(office)
    (site.folder / "club").mkdir(parents=True)
    (site.folder / name).write_text("mine")
    with pytest.raises(JudgeError, match=f"did not write .*{name}"):
        site.update()
    assert site.read(name) == "mine"
    (site.folder / name).unlink()
    fight(table)
    assert site.update() == 1


def test_an_update_with_nothing_new_reads_no_game_and_writes_nothing(site, office):
    campaign(office)
    site.update()
    dates = {path: path.stat().st_mtime_ns for path in site.folder.rglob("*")}
    queries = []
    office.db.conn.set_trace_callback(queries.append)
    assert site.update() == 0
    assert len(queries) == 1
    assert dates == {path: path.stat().st_mtime_ns for path in site.folder.rglob("*")}


@pytest.mark.slow
def test_each_map_is_drawn_once(site, game, drawn):
    for move in ("A Par - Bur", "A Bur - Bel"):
        site.update()
        drawn.clear()
        game.send("FRANCE", move)
        game.master("process")
        site.update()
        assert len(drawn) == 2  # the turn's, and the position that it left
    game.send("FRANCE", "broadcast\nHello")
    site.update()
    assert len(drawn) == 2


@pytest.mark.slow
def test_a_late_update_loads_no_more_turns_than_an_early_one(site, office, monkeypatch):
    table = campaign(office)
    rules, loads, counts = office.game("club").rules, [], []
    load = rules.load
    monkeypatch.setattr(rules, "load", lambda data: loads.append(data) or load(data))
    for battles in (2, 20):
        fight(table, battles)
        site.update()
        fight(table)
        loads.clear()
        site.update()
        counts.append(len(loads))
    assert 0 < counts[1] <= counts[0]


@pytest.mark.slow
def test_updating_step_by_step_gives_the_site_of_one_update(site, office):
    table = campaign(office)
    for number in range(14):
        fight(table, result="attacker")
        table.send("ENGLAND", f"broadcast\nLetter {number}")
        site.update()
    stepwise, at_once = site.files(), site.as_if_new()
    assert stepwise == at_once
    assert "Letter 3" in stepwise["club/turn-4.html"]


@pytest.mark.slow
def test_a_rollback_takes_its_turns_off_the_site_but_not_the_broadcasts(site, office):
    table = campaign(office)
    fight(table, 3)
    table.send("ENGLAND", "broadcast\nThat was no draw!")
    site.update()
    table.master("rollback 2")
    site.update()
    assert "club/turn-2.html" not in site.files()
    assert "Result of battle 2" not in str(site.files())
    assert "That was no draw!" in site.read("club/turn-1.html")
    assert site.files() == site.as_if_new()


@pytest.mark.slow
def test_a_turn_played_again_between_updates_gets_a_new_map(site, game):
    game.send("FRANCE", "A Par - Bur")
    game.master("process")
    site.update()
    first = site.read("demo/turn-1.svg")
    game.master("rollback")
    game.send("FRANCE", "A Par - Pic")
    game.master("process")
    site.update()
    assert site.read("demo/turn-1.svg") != first
    assert site.files() == site.as_if_new()


@pytest.mark.slow
@pytest.mark.parametrize("battles_since", [0, 4])
def test_the_site_follows_a_restored_backup(site, office, battles_since):
    table = campaign(office)
    with closing(sqlite3.connect(":memory:")) as backup:
        office.db.conn.backup(backup)
        fight(table, 3)
        site.update()
        backup.backup(office.db.conn)
    fight(table, battles_since, "defender")
    site.update()
    assert site.files() == site.as_if_new()


@pytest.mark.slow
@pytest.mark.parametrize("writes", range(12))
def test_an_update_that_dies_leaves_nothing_behind_for_good(site, office, monkeypatch, writes):
    site.update()
    empty = site.files()
    table = campaign(office)
    fight(table)
    write, left = Folder.write, iter(range(writes))

    def dying(folder, name, text):
        if next(left, None) is None:
            raise KeyboardInterrupt
        write(folder, name, text)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Folder, "write", dying)
        site.update()
    table.master("set unlist")
    site.update()
    assert site.files() == empty
    assert not (site.folder / "club").exists()


def test_a_broken_game_is_reported_and_the_others_are_written(site, office):
    campaign(office, "broken")
    campaign(office, "sound")
    with office.db.conn:
        office.db.execute("UPDATE games SET state = '{}' WHERE name = 'broken'")
    with pytest.raises(JudgeError, match="'broken'"):
        site.update()
    assert 'href="sound/index.html"' in site.read("index.html")


def test_a_damaged_ledger_says_what_to_do(site):
    site.update()
    (site.folder / ".ledger.json").write_text("{")
    with pytest.raises(JudgeError, match="is damaged"):
        site.update()


def test_two_writers_with_their_own_connections_take_turns(site, office):
    fight(campaign(office), 5)

    def update(_):
        with closing(open_database(office.config.data)) as db:
            return Archive(site.folder, address=JUDGE).update(db, Editions(db, catalogue()))

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(update, range(2))) == [0, 1]


def test_a_web_server_can_read_the_site_whatever_the_umask(site, office):
    campaign(office)
    usual = os.umask(0o077)
    try:
        site.update()
    finally:
        os.umask(usual)
    assert {path.stat().st_mode & 0o777 for path in [site.folder, *site.folder.rglob("*")]} == {0o644, 0o755}


def test_no_game_name_leads_out_of_the_folder():
    assert folder_name("../index.html") == "~2e~~2e~~2f~index~2e~html"


def test_the_feed_has_the_newest_first_and_ids_that_last(site, office):
    def entries():
        site.update()
        return ElementTree.fromstring(site.read("club/feed.xml")).findall("entry", ATOM)

    table = campaign(office)
    before = [entry.findtext("id", namespaces=ATOM) for entry in entries()]
    fight(table)
    table.send("ENGLAND", "broadcast\n</pre> & <b>bold</b> ]]> \x1b")
    after = entries()
    ids = [entry.findtext("id", namespaces=ATOM) for entry in after]
    assert ids[-len(before) :] == before
    assert len(set(ids)) == len(ids)
    assert "</pre> & <b>bold</b> ]]>" in "".join(after[0].find("content", ATOM).itertext())
    page, _, anchor = after[0].find("link", ATOM).get("href").partition("#")
    assert page == "https://example.org/judge/club/turn-1.html"
    assert f'id="{anchor}"' in site.read("club/turn-1.html")


def test_a_new_address_for_the_site_reaches_the_feeds(site, office):
    campaign(office)
    site.update()
    site.update(url=None)
    assert "example.org" not in site.read("club/feed.xml")


def test_the_calendar_event_moves_with_the_deadline(site, office):
    def events():
        site.update()
        return icalendar.Calendar.from_ical((site.folder / "club/deadline.ics").read_bytes()).walk("VEVENT")

    table = campaign(office, settings="set list\nset zone Asia/Tokyo")
    (before,) = events()
    table.master("extend 2 days")
    (after,) = events()
    assert before.decoded("dtstart") < after.decoded("dtstart") == office.deadline("club")
    assert (after["uid"], after["summary"]) == (before["uid"], "club: deadline for 1300s, battle 1")
    assert after["sequence"] > before["sequence"]
    assert "JST" in site.read("club/index.html")
    table.master("pause")
    assert events() == []


@pytest.fixture
def settings(tmp_path):
    path = tmp_path / "judge.toml"
    path.write_text('address = "judge@example.org"\ndata = "var"\noutbox = "out"\narchive = "site"\n')
    return str(path)


@pytest.mark.slow
def test_the_command_writes_the_site(site, office, settings, capsys):
    campaign(office)
    assert main(["archive", "--config", settings]) == 0
    assert capsys.readouterr().out == f"Updated 1 game. The front page is {(site.folder / 'index.html').as_uri()}\n"
    script = "import sys, judge.cli; judge.cli.main(sys.argv[1:]); print('jinja2' in sys.modules)"
    again = subprocess.check_output([sys.executable, "-c", script, "archive", "--config", settings], text=True)
    assert again.startswith("Updated 0 games") and again.endswith("False\n")


def test_the_command_makes_no_database_of_its_own(settings, capsys):
    assert main(["archive", "--config", settings]) == 1
    assert "There is no database" in capsys.readouterr().err


@pytest.mark.slow
def test_a_maps_address_changes_with_the_map_and_the_old_one_still_works(site, game):
    def address():
        site.update()
        return re.search(r'href="(map\.svg[^"]*)"', site.read("demo/index.html"))[1]

    first = address()
    game.send("FRANCE", "A Par - Bur\nbroadcast\nHello")
    assert address() == first
    game.master("process")
    assert address() != first
    assert "Fall 1901" in site.read("demo/map.svg")
    assert len([name for name in site.files() if name.startswith("demo/orders-")]) == 1


def test_pages_and_feed_agree_on_a_phases_name_and_the_chart_has_the_maps_colours(site, game):
    game.master("process")
    site.update()
    assert "<h1>Spring 1901</h1>" in site.read("demo/turn-1.html")
    assert "<title>Spring 1901: results</title>" in site.read("demo/feed.xml")
    french = game.office.game("demo").rules.colours()["FRANCE"]
    assert f'class="series" color="{french}"' in site.read("demo/index.html")
    assert f'fill="{french}"' in site.read("demo/map.svg")


def test_the_leader_and_then_the_winner_is_named(site, game):
    site.update()
    assert "Russia leads by 1, with 4 of the 18 centres needed to win." in site.read("demo/index.html")
    assert "Russia leads by 1" in site.read("index.html")
    game.master("edit owner France Belgium, Holland, Spain\nset centers 6\nprocess")
    game.master("process")
    site.update()
    ending = game.office.game("demo").ending
    assert "France" in ending
    assert ending in site.read("demo/index.html") and ending in site.read("index.html")


def test_a_calendar_with_no_deadline_is_still_a_calendar(site, office):
    Table(office, settings="set list")
    site.update()
    assert icalendar.Calendar.from_ical(site.read("demo/deadline.ics")).subcomponents
    assert 'href="webcal://example.org/judge/demo/deadline.ics"' in site.read("demo/index.html")


@pytest.mark.slow
def test_a_turn_stored_without_data_shows_its_text(site, game):
    game.send("FRANCE", "A Par - Bur")
    game.master("process")
    with game.office.db.conn:
        game.office.db.execute("UPDATE events SET report = NULL")
    site.update()
    assert "France: Army Paris -&gt; Burgundy." in site.read("demo/turn-1.html")


def test_a_secret_address_is_in_no_file_outside_its_folder_and_goes_when_it_is_changed(site, office):
    table = campaign(office, "hushhush", settings="set list\nset archive secret")
    site.update()
    folder = f"hushhush-{office.game('hushhush').settings.archive_secret}"
    files = site.files()
    assert 'content="noindex, nofollow"' in files[f"{folder}/index.html"]
    assert "hushhush" not in str({name: text for name, text in files.items() if not name.startswith(folder)})
    table.master("set no archive")
    table.master("set archive secret")
    site.update()
    assert not (site.folder / folder).exists()
    assert len(list(site.folder.glob("hushhush-*/index.html"))) == 1
    table.master("set archive")
    site.update()
    assert [path.name for path in site.folder.glob("hushhush*")] == ["hushhush"]


@pytest.mark.slow
def test_the_opening_page_of_a_late_game_is_light(site, office):
    rome = Table(office, "rome", "invasions", "set list\nset manual process")
    rome.master("\n".join(f"dummy {power} simple" for power in rome.powers))
    while not (rome.phase.endswith("M") and int(rome.phase[1:-1]) > 540):
        rome.master("process")
    site.update()
    page = site.read("rome/index.html")
    loaded = re.findall(r'(?:<script src|"stylesheet" href)="([^"?]+)', page)
    assert any(name.startswith("orders-") for name in loaded)
    texts = [page, *(site.read(f"rome/{name}") for name in loaded)]
    assert sum(len(gzip.compress(text.encode())) for text in texts) < 500_000


@pytest.mark.slow
def test_a_finished_campaigns_page_begins_with_its_outcome_and_hides_addresses_in_battle_reports(site, office):
    table = campaign(office)
    table.send("FRANCE", "")
    fight(table, result="attacker")
    assert table.master("REPORT\nA hard day. Write to ann@example.com for the photographs.").accepted
    fight(table, 29, "attacker")
    site.update()
    page = site.read("club/index.html")
    assert page.index("How the campaign ended") < page.index("About this game")
    assert "first" in re.search(r'class="headline">(.*)', page)[1]
    assert "reply with" not in page.lower() and table.last("FRANCE").says("EOG")
    assert "A hard day" in page and "ann@" not in str(site.files())


def test_a_finished_games_scores_stand_first_and_once(site, table):
    table.master("set list\ndeclare draw")
    site.update()
    page = site.read("demo/index.html")
    assert page.count("Final scores") == 1 and page.index("Final scores") < page.index("About this game")
