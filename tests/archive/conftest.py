import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from judge.archive import Archive
from tests.support.office import JUDGE

OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Site:
    def __init__(self, office, folder):
        self.office, self.folder = office, folder

    def update(self, url="https://example.org/judge", **options):
        """Each time from a new `Archive`, as each run of `judge deliver` does."""
        return Archive(self.folder, url, JUDGE).update(self.office.db, self.office.desk.host.editions, **options)

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_text("utf-8") for path in paths}

    def as_if_new(self):
        """The files of a site written in one go."""
        fresh = Site(self.office, self.folder.with_name("fresh"))
        fresh.update(afresh=True)
        return fresh.files()


@pytest.fixture
def site(office, tmp_path):
    return Site(office, tmp_path / "site")


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium") or shutil.which("chromium-browser")) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
