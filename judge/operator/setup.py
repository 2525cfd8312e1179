"""Writing a new judge's settings."""

import os
from pathlib import Path

from judge.core.addresses import is_address
from judge.core.errors import JudgeError
from judge.resources import CONF

_EXAMPLE_ADDRESS = "judge@example.org"


def providers() -> list[str]:
    return sorted(file.stem for file in (CONF / "providers").glob("*.toml"))


def write_settings(folder: Path, provider: str | None = None, address: str | None = None) -> Path:
    if address is not None and not is_address(address):
        raise JudgeError(f"{address!r} is not a mail address. Give a bare one, such as {_EXAMPLE_ADDRESS}.")
    template = CONF / "providers" / f"{provider}.toml" if provider else CONF / "judge.toml"
    text = template.read_text(encoding="utf-8").replace(_EXAMPLE_ADDRESS, address or _EXAMPLE_ADDRESS)
    if folder.exists() and not folder.is_dir():
        raise JudgeError(f"{folder} is a file. Name the folder in which to write judge.toml.")
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "judge.toml"
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)  # it may come to hold passwords
    except FileExistsError:
        raise JudgeError(f"{path} is already there, and was left as it is.") from None
    with open(descriptor, "w", encoding="utf-8") as file:
        file.write(text)
    return path
