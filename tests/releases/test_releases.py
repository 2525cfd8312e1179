"""Every release's database opens, whole, and plays on."""

import gzip
import json
from datetime import datetime
from pathlib import Path

import pytest

from judge.archive import Archive
from judge.games import FAMILIES, catalogue
from tests.releases.freeze import ACCOUNT, FORUMS, GUEST, LEARNER
from tests.support.office import Mail, Office
from tests.support.table import Table

RELEASES = sorted(Path(__file__).parent.glob("*.db.gz"))


def notes(release):
    return json.loads(release.with_name(release.name.replace(".db.gz", ".json")).read_text())


def reopen(release, folder):
    (folder / "judge.db").write_bytes(gzip.decompress(release.read_bytes()))
    office = Office(folder, forums=FORUMS)
    office.now = datetime.fromisoformat(notes(release)["now"])
    return office


def old_mail(thread):
    return Mail(subject="", text="", scene=None, attachments={}, channel="mail", **thread)


def test_the_latest_release_has_a_game_of_each_kind():
    variants = {game["show"]["variant"] for game in notes(RELEASES[-1])["games"].values()}
    assert {catalogue().open(variant)[0] for variant in variants} == set(FAMILIES)
    assert {"standard", "invasions"} <= variants


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "name"),
    [pytest.param(each, name, id=f"{each.name} {name}") for each in RELEASES for name in notes(each)["games"]],
)
def test_a_stored_game_plays_on(release, name, tmp_path):
    office, stored = reopen(release, tmp_path), notes(release)["games"][name]
    table = Table.at(office, name)
    assert stored["show"].items() <= table.show().items()
    assert office.reply(old_mail(stored["thread"]), "OK").says("You have set WAIT")
    assert table.send(stored["power"], "set no wait").says("You are away")
    assert table.master("summary\nhistory lines 20000\nresults 1").says("Greetings")
    assert office.send(stored["thread"]["to"], "my games").says(f"{name}: ")
    table.master("rollback")
    table.play(3)
    assert table.phase != stored["show"]["phase"]


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_its_waiting_letters_and_stored_maps_can_be_used(release, tmp_path):
    office = reopen(release, tmp_path)
    office.tick()
    assert any(mail.scene for mail in office.sent)
    assert Archive(tmp_path / "site", None).update(office.db, office.desk.host.editions) == len(notes(release)["games"])


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda release: release.name)
def test_a_forum_seat_and_what_was_left_unanswered_go_on(release, tmp_path):
    office = reopen(release, tmp_path)
    table, waiting = Table.at(office, "mixed"), notes(release)["unanswered"]
    office.reply(old_mail(waiting["press"]), "With all my heart, dear friends.")
    assert office.last(ACCOUNT).says("all my heart")
    assert table.last("England").says("all my heart")

    assert office.send(ACCOUNT, "A Mar - Spa\nF Bre H").accepted
    table.all_hold(but=["FRANCE", "TURKEY"])
    table.pass_deadline()
    assert table.show()["units"]["FRANCE"] == ["F BRE", "A BUR", "A SPA"]
    assert office.last(ACCOUNT, "S1901M Results").says("Burgundy")

    office.reply(old_mail(waiting["invitation"]), "yes")
    assert office.game("forming").members_at(GUEST)
    office.reply(old_mail(waiting["practice"]), "all hold")
    assert office.last(LEARNER).says("It is Fall 1901")
