"""Every release's database opens, whole, and plays on."""

import gzip
import json
from datetime import datetime
from pathlib import Path

import pytest

from judge.archive import Archive
from judge.games import FAMILIES, catalogue
from tests.support.office import Mail, Office
from tests.support.table import Table

RELEASES = sorted(Path(__file__).parent.glob("*.db.gz"))


def notes(release):
    return json.loads(release.with_name(release.name.replace(".db.gz", ".json")).read_text())


def reopen(release, folder):
    (folder / "judge.db").write_bytes(gzip.decompress(release.read_bytes()))
    office = Office(folder)
    office.now = datetime.fromisoformat(notes(release)["now"])
    return office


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
    old_mail = Mail(subject="", text="", scene=None, attachments={}, channel="mail", **stored["thread"])
    assert office.reply(old_mail, "OK").says("You have set WAIT")
    assert table.send(stored["power"], "set no wait").says("You are away")
    assert table.master("summary\nhistory lines 20000\nresults 1").says("Greetings")
    assert office.send(old_mail.to, "my games").says(f"{name}: ")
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
