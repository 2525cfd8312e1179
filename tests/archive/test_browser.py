"""The site in the system's Chromium, from file:// and from a web server on loopback."""

from datetime import datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from threading import Thread
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from judge.archive import Archive
from tests.support.office import JUDGE, Office
from tests.support.table import Table

HOSTILE = '</pre><script>document.title="run"</script><img src=x onerror="alert(1)"> {{ 7*7 }} &amp; ' + "W" * 300
PROSE = "The King of England sends his greetings to all the princes of Christendom, and\nwishes them a quiet decade."
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two years of Invasions between dummies, and a decade of the campaign."""
    root = tmp_path_factory.mktemp("browser")
    office = Office(root / "var")
    rome = Table(office, "rome", "invasions", "set list\nset manual process")
    assert rome.master("\n".join(f"dummy {power} simple" for power in rome.powers)).accepted
    for _ in range(6):
        rome.master("process")
    club = Table(office, "club", "fourteenth-century", "set list\nset comment <i>Tuesdays</i>")
    club.send("ENGLAND", "")
    club.master("force begin")
    for _ in range(4):
        club.master("RESULT attacker")
        office.wait(minutes=1)
    club.send("ENGLAND", f"broadcast\n{PROSE}\n\n{HOSTILE}")
    Archive(root / "site", address=JUDGE).update(office.db, office.desk.host.editions)
    office.db.close()
    return root / "site"


@pytest.fixture(scope="module")
def served(folder):
    """Below a path, as on a shared web server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder.parent)) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.name}"
        server.shutdown()


@pytest.fixture
def visit(browser, folder):
    """Opens a page. Any error in the console, or any request that leaves the site, fails the test."""
    contexts, faults = [], []

    def open_page(path, base=None, **options):
        base = base or folder.as_uri()
        contexts.append(browser.new_context(**{"viewport": DESKTOP, **options}))
        page = contexts[-1].new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(base) or faults.append(request.url))
        page.goto(f"{base}/{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)
    return page.url.rpartition("/")[2]


@pytest.mark.parametrize("over_http", [False, True])
def test_the_arrow_keys_step_through_a_game(visit, served, over_http):
    page = visit("index.html", served if over_http else None)
    page.get_by_role("link", name="rome").click()
    page.wait_for_url("**/rome/index.html")
    keys = ["ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowRight"]
    assert [press(page, key) for key in keys] == ["turn-6.html", "turn-5.html", "turn-6.html", "index.html"]
    assert page.locator("#board .ground").count() > 180


def test_a_key_with_a_modifier_is_left_to_the_browser(visit):
    page = visit("rome/turn-1.html")
    page.keyboard.press("Shift+ArrowRight")
    assert press(page, "ArrowLeft") == "turn-0.html"


def test_links_step_through_a_game_without_javascript(visit):
    page = visit("rome/index.html", java_script_enabled=False)
    page.get_by_role("link", name="From the start").click()
    page.locator("a[rel=next]").click()
    expect(page.locator("h1")).to_have_text("Spring 455")
    expect(page.locator(".report")).to_contain_text("Franks")


def test_every_link_leads_somewhere(visit, folder):
    page = visit("index.html")
    for path in sorted(set(folder.rglob("*.html")) - set(folder.rglob("turn-[2-5].html"))):
        page.goto(path.as_uri())
        for link in page.eval_on_selector_all("[href], [src]", "all => all.map(each => each.href || each.src)"):
            address, _, anchor = link.partition("#")
            if not address.startswith(("data:", "mailto:")):
                target = folder / address.partition("?")[0].removeprefix(f"{folder.as_uri()}/")
                assert target.is_file()
                assert not anchor or f'id="{anchor}"' in target.read_text("utf-8")


def test_players_text_stays_text(visit):
    page = visit("club/index.html")
    expect(page.locator(".broadcast pre")).to_contain_text(HOSTILE)
    expect(page.locator(".comment")).to_have_text("<i>Tuesdays</i>")
    assert page.locator("body script, .notice img, body i").count() == 0


@pytest.mark.parametrize(
    "path", ["index.html", "rome/index.html", "rome/turn-3.html", "rome/rules.html", "club/index.html"]
)
def test_no_page_is_wider_than_a_phone(visit, path):
    page = visit(path, viewport=PHONE)
    page.eval_on_selector_all("details", "all => all.forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_seventeen_lines_differ_in_more_than_colour_and_their_names_do_not_overlap(visit):
    page = visit("rome/index.html")
    looks = page.eval_on_selector_all(
        ".series",
        """all => all.map(each => each.querySelector(".line").getAttribute("stroke-dasharray")
                                + each.querySelector(".marks").getAttribute("d").split("m").pop())""",
    )
    assert len(set(looks)) == 17
    frame = page.locator(".chart").bounding_box()
    names = [name.bounding_box() for name in page.locator(".series text").all()]
    assert all(upper["y"] + upper["height"] <= lower["y"] for upper, lower in pairwise(names))
    assert all(name["x"] + name["width"] < frame["x"] + frame["width"] for name in names)
    assert frame["y"] < names[0]["y"]


def test_a_phone_gets_a_panel_for_each_power_and_the_tables(visit):
    page = visit("rome/index.html", viewport=PHONE)
    expect(page.locator(".chart")).to_be_hidden()
    expect(page.locator(".panels li:visible")).to_have_count(17)
    expect(page.locator("td[data-head=HSC]", has_text="Turk Empire")).to_be_visible()


def test_the_century_is_a_timeline(visit):
    page = visit("club/index.html")
    expect(page.locator(".timeline h3")).to_have_text(["1300s", "1310s"])
    expect(page.locator(".timeline ol li")).to_have_count(5)
    expect(page.locator(".timeline ol li").last).to_contain_text("Still to be fought")


def test_a_phone_joins_lines_that_were_broken_only_for_mail(visit):
    assert PROSE.replace("\n", " ") in visit("club/index.html", viewport=PHONE).locator(".broadcast").inner_text()
    assert PROSE in visit("club/index.html").locator(".broadcast").inner_text()


def test_a_line_of_the_report_picks_out_its_arrow_and_the_view_lasts_to_the_next_phase(visit, folder):
    turn = next(turn for turn in range(1, 6) if 'class="bad"' in (folder / f"rome/turn-{turn}.html").read_text("utf-8"))
    page = visit(f"rome/turn-{turn}.html", viewport=PHONE, reduced_motion="reduce")
    whole = page.locator("#board").get_attribute("viewBox")
    failed = page.locator(".items .bad[data-key]").first
    expect(failed.locator(".note")).not_to_be_empty()
    failed.get_by_role("button").click()
    picked = page.locator("#board .picked")
    assert {mark.get_attribute("data-order") for mark in picked.all()} == {failed.get_attribute("data-key")}
    expect(picked.first).to_be_in_viewport()
    view = page.locator("#board").get_attribute("viewBox")
    assert view != whole
    page.locator("a[rel=next]").click()
    page.wait_for_url(f"**/turn-{turn + 1}.html")
    expect(page.locator("#board")).to_have_attribute("viewBox", view)


def test_a_province_tells_what_it_is(visit):
    page = visit("rome/turn-0.html")
    page.get_by_label("Find").select_option("BEL")
    for fact in ("Belgica (BEL)", "owned by Franks", "Frankish BSC", "Frankish army", "Borders Austrasia"):
        expect(page.locator("#card")).to_contain_text(fact)
    expect(page.locator("#names")).to_contain_text("Lutetia")


def test_the_deadline_is_in_the_readers_zone(visit):
    shown = visit("rome/index.html", timezone_id="Asia/Tokyo").locator("time[data-due]")
    due = datetime.fromisoformat(shown.get_attribute("datetime")).astimezone(ZoneInfo("Asia/Tokyo"))
    expect(shown).to_contain_text(f"{due:%H:%M} GMT+9")
