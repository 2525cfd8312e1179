"""One table of the settings file, read key by key, with errors that say where and what to write."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from judge.config.model import Secret
from judge.core.addresses import is_address
from judge.core.errors import JudgeError
from judge.core.names import similar
from judge.core.words import join

Word = TypeVar("Word", bound=str)

_HEADING = re.compile(r"\s*\[+([^\]]+)\]")
_KEY = re.compile(r"""\s*["']?([\w-]+)["']?\s*[=.]""")


def secret_keys(key: str) -> tuple[str, str, str]:
    return key, f"{key}_env", f"{key}_command"


def url_fault(url: str, *, private: bool) -> str | None:
    """Why this is no web address, or one that a key must not be sent to. The answer never repeats the address."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        usable = False
    if not usable or " " in url:
        return "must be a web address that starts with https://"
    if private and parts.scheme == "http" and not is_loopback(parts.hostname or ""):
        return "must start with https://, since a key is sent to it"
    return None


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True, slots=True)
class Section:
    file: Path
    source: str
    values: Mapping[str, Any]
    name: str = ""  # dotted; empty for the top of the file

    @property
    def folder(self) -> Path:
        return self.file.absolute().parent

    def dotted(self, key: str) -> str:
        return f"{self.name}.{key}" if self.name else key

    def error(self, key: str, fault: str) -> JudgeError:
        line = self._line_of(key)
        return JudgeError(f"{self.file}{f', line {line}' if line else ''}: {self.dotted(key)} {fault}")

    def _line_of(self, key: str) -> int | None:
        """The key's line, or failing that its table's. tomllib keeps no positions."""
        table, table_line = "", None
        for number, line in enumerate(self.source.split("\n"), 1):
            if heading := _HEADING.match(line):
                table = re.sub(r"""[\s"']""", "", heading[1])
                if table == self.dotted(key):
                    return number
                table_line = number if table == self.name else table_line
            elif table == self.name and (found := _KEY.match(line)) and found[1] == key:
                return number
        return table_line

    def allow(self, keys: Collection[str], elsewhere: Mapping[str, str]) -> None:
        """Refuse any other key. `elsewhere` says where some of them belong."""
        for key in self.values:
            if key in keys:
                continue
            if key in elsewhere:
                raise self.error(key, f"is in the wrong place. Move it {elsewhere[key]}.")
            close = similar(key.lower(), keys, 0.6)
            hint = f"Did you mean {close[0]}?" if close else f"The settings here are {join(sorted(keys))}."
            raise self.error(key, f"is not a setting. {hint}")

    def table(self, key: str) -> "Section | None":
        if key not in self.values:
            return None
        if not isinstance(self.values[key], dict):
            raise self.error(key, f"must be a table, begun by the line [{self.dotted(key)}].")
        return Section(self.file, self.source, self.values[key], self.dotted(key))

    def missing(self, key: str, example: str) -> JudgeError:
        return self.error(key, f'is missing. Add a line such as {key} = "{example}".')

    def _string(self, key: str) -> str | None:
        value = self.values.get(key)
        if value is None:
            return None
        if not isinstance(value, str):
            raise self.error(key, f'must be text in quotes, as in {key} = "...".')
        if not value.strip():
            raise self.error(key, "is empty. Fill it in, or remove the line.")
        return value

    def text(self, key: str) -> str | None:
        value = self._string(key)
        if value and not value.strip().isprintable():
            raise self.error(key, "holds a line break or an invisible character. Write a backslash as \\\\.")
        return value and value.strip()

    def required(self, key: str, example: str) -> str:
        if (value := self.text(key)) is None:
            raise self.missing(key, example)
        return value

    def address(self, key: str) -> str | None:
        value = self.text(key)
        if value and not is_address(value):
            raise self.error(key, f"must be one bare mail address, such as judge@example.org, not {value!r}.")
        return value and value.lower()

    def url(self, key: str, *, private: bool) -> str | None:
        value = self.text(key)
        if value and (fault := url_fault(value, private=private)):
            raise self.error(key, f"{fault}.")
        return value

    def path(self, key: str) -> Path | None:
        value = self.text(key)
        return self.folder / Path(value).expanduser() if value else None

    def choice(self, key: str, choices: Sequence[Word]) -> Word | None:
        value = self.values.get(key)
        if value is None:
            return None
        chosen = next((each for each in choices if each == str(value).strip().lower()), None)
        if chosen is None:
            raise self.error(key, f"""must be {join((f'"{each}"' for each in choices), "or")}, not {value!r}.""")
        return chosen

    def number(self, key: str, default: float, least: float, most: float = math.inf) -> float:
        value = self.values.get(key, default)
        if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,12}\s*", value):
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= min(most, 1e12):
            span = f"of {least} or more" if most == math.inf else f"from {least} to {most}"
            raise self.error(key, f"must be a number {span}, not {value!r}.")
        return value

    def whole(self, key: str, default: int, least: int, most: float = math.inf) -> int:
        value = self.number(key, default, least, most)
        if value != int(value):
            raise self.error(key, f"must be a whole number, not {value}.")
        return int(value)

    def patterns(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key, "*")
        listed = [value] if isinstance(value, str) else value
        for each in listed if isinstance(listed, list) else [None]:
            if not isinstance(each, str) or not re.fullmatch(r"\*|[^\s,;<>@]+@[^\s,;<>@]+", each.strip()):
                raise self.error(
                    key, 'must be a list of addresses or patterns, as in ["gm@example.org", "*@club.org"].'
                )
        return tuple(each.strip().lower() for each in listed)

    def secret(self, key: str) -> Secret | None:
        given = [each for each in secret_keys(key) if each in self.values]
        if len(given) > 1:
            raise self.error(given[1], f"is set as well as {given[0]}. Keep one of them.")
        if not given:
            return None
        _, env, command = secret_keys(key)
        return Secret(self._string(key), self.text(env), self._string(command), self.dotted(key), self.folder)
