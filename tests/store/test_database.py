import json

import pytest

from judge.core.errors import JudgeError
from judge.store import schema
from judge.store.database import FILE_NAME, from_json, open_database, to_json


def test_a_database_from_a_newer_judge_is_refused(tmp_path):
    open_database(tmp_path).execute(f"PRAGMA user_version = {schema.VERSION + 1}")
    with pytest.raises(JudgeError, match="newer judge"):
        open_database(tmp_path)


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database" * 100)
    with pytest.raises(JudgeError, match="cannot be opened"):
        open_database(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "not a database" * 100


def test_a_migration_is_applied_whole_or_not_at_all(tmp_path, monkeypatch):
    open_database(tmp_path).close()
    released = schema.MIGRATIONS
    monkeypatch.setattr(schema, "VERSION", len(released) + 1)
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, ("CREATE TABLE added (x)", "NOT SQL")))
    with pytest.raises(JudgeError):
        open_database(tmp_path)
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, ("CREATE TABLE added (x)",)))
    assert "added" in open_database(tmp_path).table_names()


def test_only_its_owner_can_read_a_new_database(tmp_path):
    open_database(tmp_path).close()
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("value", ["é😀", "\x00", "\ud800", 10**30, float("inf")], ids=ascii)
def test_whatever_the_first_release_stored_is_loaded_and_can_be_stored_again(value):
    loaded = from_json(json.dumps({"key": value}))
    assert loaded == {"key": value}
    assert from_json(to_json(loaded).encode().decode()) == {"key": None if isinstance(value, float) else value}
