"""Giving orders on the board in Chromium, and delivering the mail that the page writes."""

import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from judge.archive import Archive
from judge.games.diplomacy.boards.finding import open_variant
from tests.support import jdip
from tests.support.office import JUDGE, Office
from tests.support.table import Table, address, password

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
WHERE = """code => {
    const [x, y] = JSON.parse(document.getElementById("board-data").textContent).places[code].label;
    const point = new DOMPoint(x, y).matrixTransform(document.getElementById("board").getScreenCTM());
    return [point.x, point.y];
}"""


class Caching(SimpleHTTPRequestHandler):
    """Lets the browser keep every file for a day, and notes what it asks for."""

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=86400")
        super().end_headers()

    def do_GET(self):
        self.server.heard.append(f"{self.path} {self.headers}")
        del self.headers["If-Modified-Since"]  # it counts whole seconds, and these tests are quicker
        super().do_GET()

    def log_message(self, *_):
        pass


class Club:
    """A judge, its site on loopback, and one player's browser."""

    def __init__(self, browser, folder, server):
        self.browser, self.folder, self.server = browser, folder, server
        self.url = f"http://127.0.0.1:{server.server_port}"
        self.office = Office(folder / "var", archive_url=self.url)
        self.faults = []

    def publish(self):
        Archive(self.folder / "site", self.url, JUDGE).update(self.office.db, self.office.desk.host.editions)

    def sit_down(self, device):
        self.touch = device is PHONE
        permissions = ["clipboard-read", "clipboard-write"]
        self.page = self.browser.new_context(reduced_motion="reduce", permissions=permissions, **device).new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.on("request", lambda request: request.url.startswith(self.url) or self.faults.append(request.url))
        return self.page

    def link(self, power):
        """To the board, from the last mail that has one."""
        text = "\n".join(mail.text for mail in self.office.mails(address(power)))
        return re.findall(r"^http\S+key=\S+$", text, re.MULTILINE)[-1]

    def follow_link(self, power):
        self.publish()
        self.page.goto(self.link(power))

    def tap(self, *steps):
        """Each is a province's code, tapped on the map, or the name of a button on the card."""
        for step in steps:
            if re.fullmatch("[A-Z]{3}", step):
                (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.page.evaluate(WHERE, step))
            else:
                button = self.page.locator("#card").get_by_role("button", name=step, exact=True)
                button.tap() if self.touch else button.click()

    def deliver(self, link, sender):
        mail = urlsplit(link.get_attribute("href"))
        assert (mail.scheme, mail.path) == ("mailto", JUDGE)
        fields = parse_qs(mail.query)
        return self.office.send(sender, fields["body"][0], fields["subject"][0])

    def send(self, power):
        reply = self.deliver(self.page.get_by_role("link", name="Send"), address(power))
        assert reply.accepted, reply.text

    def copied(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()
        expect(self.page.locator("#sent")).to_contain_text("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")


@pytest.fixture
def club(browser, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Caching, directory=tmp_path / "site")) as server:
        server.heard = []
        Thread(target=server.serve_forever, args=[0.01]).start()
        club = Club(browser, tmp_path, server)
        yield club
        club.page.context.close()
        server.shutdown()
    club.office.db.close()
    assert club.faults == []
    assert not any("order-" in request for request in server.heard)


@pytest.fixture
def paris(club):
    return Table(club.office, "paris", settings="set list").start()


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_whole_year_of_invasions(club, device):
    rome = Table(club.office, "rome", "invasions", "set archive secret\nset manual process").start()
    edits = [
        *("ADD Franks F Fretum Gallicum", "ADD Franks A Neustria", "ADD Burgundiones A Alamannia"),
        *("ADD Burgundiones A Thuringia", "OWNER Franks Lutetia, Armorica, Lugdunensis, Aquitania, Icenia"),
        *("BSC Franks Belgica, Lutetia, Armorica", "FLAG Franks 1"),
    ]
    assert rome.master("\n".join(f"EDIT {edit}" for edit in edits)).accepted
    page = club.sit_down(device)

    club.follow_link("FRANKS")
    expect(page.locator("#drafts .unordered")).to_have_count(4)
    club.tap("BEL", "LON", "FRE", "Convoy", "BEL", "LON", "FRA", "Hold", "NEU", "AMC", "Undo")
    expect(page.locator("#drafts .unordered")).to_have_count(1)
    club.tap("NEU", "BEL", "By land")
    page.reload()
    expect(page.locator("#decisions .given")).to_have_count(4)
    expect(page.locator("#decisions")).to_contain_text("Army Belgica moves to Londinium by convoy")
    club.send("FRANKS")
    assert rome.orders("FRANKS") == ["A BEL - LON", "A FRA H", "A NEU - BEL", "F FRE C A BEL - LON"]
    rome.send("BURGUNDIONES", "A ALA - FRA\nA THU S A ALA - FRA")
    rome.master("process")

    club.follow_link("FRANKS")
    club.tap("FRA", "AUS")
    club.send("FRANKS")
    assert (rome.phase, rome.orders("FRANKS")) == ("S455R", ["A FRA R AUS"])
    rome.master("process")

    club.follow_link("FRANKS")
    club.tap("AUS", "FRA", "BEL", "Support", "AUS", "FRA", "FRE", "Support", "LON", "LON", "LON", "Hold")
    club.send("FRANKS")
    assert rome.orders("FRANKS") == ["A AUS - FRA", "A BEL S A AUS - FRA", "A LON H", "F FRE S A LON"]
    while not rome.phase.startswith("W"):
        rome.master("process")

    club.follow_link("FRANKS")
    club.tap("Next", "AMC", "Fleet", "Waive one", "Next", "LUT", "Next", "LON")
    club.tap("BEL", "Name Belgica as a BSC")
    club.send("FRANKS")
    assert rome.orders("FRANKS") == ["BSC BEL", "BSC LON", "F AMC B", "HSC LUT", "WAIVE"]
    assert "FRANKS" not in club.office.game("rome").status.waiting


def test_a_reload_with_a_warm_cache_shows_the_new_phase_and_carries_nothing_into_it(club, paris):
    page = club.sit_down(PHONE)
    club.follow_link("FRANCE")
    club.tap("PAR", "BUR")
    club.send("FRANCE")
    club.tap("BRE", "PIC")
    paris.master("process")
    club.publish()
    late = club.deliver(page.locator("#send"), address("FRANCE"))
    assert not late.accepted and paris.orders("FRANCE") == []

    page.reload()
    expect(page.locator(".steps strong")).to_have_text("Fall 1901")
    expect(page.locator("#board g[data-place=BUR]")).to_have_text("F")
    expect(page.locator("#decisions")).to_contain_text("Army Burgundy")
    expect(page.locator("#decisions .given")).to_have_count(0)
    expect(page.locator("#warning")).to_contain_text("earlier phase")
    assert "order-" not in page.locator("#send").get_attribute("href")


def test_by_keyboard_alone_with_a_password_and_a_coast(club, paris):
    paris.master("edit move F Brest - Mid-Atlantic Ocean")
    club.publish()
    page = club.sit_down(DESKTOP)
    page.goto(f"{club.url}/paris/")
    page.get_by_label("I play").select_option("FRANCE")
    page.locator("#decisions").get_by_role("button", name="Fleet Mid-Atlantic").press("Enter")
    for name in ("Spain", "South coast"):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.locator(":focus").inner_text() == name:
                break
        page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text("moves to Spain (south coast)")
    page.get_by_label("Password").fill(password("FRANCE"))
    club.send("FRANCE")
    assert paris.orders("FRANCE") == ["F MAO - SPA/SC"]


def test_copies_are_read_by_the_judge_and_a_forums_has_no_key(club, paris):
    page = club.sit_down(DESKTOP)
    club.follow_link("FRANCE")
    assert "order-" not in page.url
    club.tap("PAR", "BUR")
    assert club.office.send(address("FRANCE"), club.copied("Copy")).accepted
    assert paris.orders("FRANCE") == ["A PAR - BUR"]
    club.tap("PAR", "PIC")
    post = club.copied("Copy for a forum")
    assert "order-" not in post
    assert paris.master(post).accepted
    assert paris.orders("FRANCE") == ["A PAR - PIC"]


def test_fingers_wheel_and_keys_move_the_map_and_give_no_order(club, paris):
    def view():
        return [float(number) for number in page.locator("#board").get_attribute("viewBox").split()]

    def fingers(*moments):
        touch = page.context.new_cdp_session(page)
        for kind, points in zip(("touchStart", "touchMove", "touchMove", "touchEnd"), (*moments, []), strict=True):
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.evaluate("new Promise(requestAnimationFrame)")

    page = club.sit_down(PHONE)
    club.follow_link("FRANCE")
    opening = view()
    fingers([(250, 350)], [(200, 350)], [(150, 350)])
    assert view()[0] > opening[0] and view()[2] == opening[2]
    fingers([(170, 350), (220, 350)], [(150, 350), (240, 350)], [(140, 350), (250, 350)])
    pinched = view()
    assert pinched[2] < opening[2] / 1.5
    page.locator("#board").dispatch_event("wheel", {"deltaY": 200})
    wheeled = view()
    assert wheeled[2] > pinched[2]
    page.locator("#board").press("ArrowLeft")
    assert view()[0] < wheeled[0]
    expect(page.locator("#card")).to_contain_text("3 to go")


def test_a_stranger_joins_with_one_tap(club):
    Table(club.office, "paris", settings="set list").send("FRANCE", "")
    club.publish()
    page = club.sit_down(PHONE)
    page.goto(f"{club.url}/paris/")
    expect(page.get_by_role("link", name="France", exact=True)).to_have_count(0)
    italy = page.get_by_role("link", name="Italy", exact=True)
    assert "choose-a-password" not in italy.get_attribute("href")
    assert club.deliver(italy, "stranger@example.org").accepted
    assert club.office.game("paris").player_of("ITALY").addresses == ["stranger@example.org"]


def test_a_board_without_shapes_can_be_tapped(club):
    board = json.loads(json.dumps(open_variant("standard").definition["board"]).replace('"BUR"', '"BGY"'))
    club.office.config.boards.mkdir(exist_ok=True)
    (club.office.config.boards / "plain.json").write_text(json.dumps(board))
    table = Table(club.office, "plain", "plain", "set list").start()
    club.sit_down(PHONE)
    club.follow_link("FRANCE")
    club.tap("PAR", "BGY")
    club.send("FRANCE")
    assert table.orders("FRANCE") == ["A PAR - BGY"]


@pytest.mark.parametrize("map_name", ["drawn", "painted"])
def test_a_board_with_its_own_art_takes_taps_and_runs_nothing_of_the_art(club, map_name):
    unruly = ('<g id="BriefLabelLayer">', jdip.UNRULY.format(outside=club.url) + '<g id="BriefLabelLayer">')
    folder = jdip.save_variant(club.folder / "twin", **{map_name: unruly})
    jdip.install(club.office, jdip.imported(folder, map_name=map_name)[0])
    duel = Table(club.office, "duel", "twin-seas", "set list").start()
    page = club.sit_down(PHONE)
    club.follow_link("MOORS")
    page.get_by_role("button", name="Show the whole map").tap()
    club.tap("ALP", "CAP", "CAP", "SOU")
    club.send("MOORS")
    assert duel.orders("MOORS") == ["A ALP - CAP", "F CAP/SC - SOU"]
    (club.folder / "site" / "favicon.ico").touch()  # a browser asks for it beside a bare picture
    for url in (page.url, f"{club.url}/duel/map.svg"):
        page.goto(url)
        expect(page.locator("svg :is(script, style, a, foreignObject, use, [onclick])")).to_have_count(0)
        expect(page.get_by_text("</svg><script>console.log(1)</script>")).to_have_count(1)
    assert not any("bait" in request for request in club.server.heard)
