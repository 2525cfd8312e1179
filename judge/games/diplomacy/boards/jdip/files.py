"""The files of a jDip variant, in a folder or a zip. Nothing outside it is ever read."""

import posixpath
import zipfile
import zlib
from pathlib import Path
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from judge.core.errors import JudgeError

Element: TypeAlias = etree._Element

INDEX = "variants.xml"
MOST_BYTES = 5_000_000  # of one file, unpacked


def at_line(element: Element) -> str:
    return f"{element.getroottree().docinfo.URL}, line {element.sourceline}"


class Files:
    def __init__(self, path: Path) -> None:
        """`path` is the folder, the zip, or the variants.xml in the folder."""
        self.path = path.parent if path.suffix.lower() == ".xml" and path.is_file() else path
        try:
            self._root = self.path.resolve() if self.path.is_dir() else _folder_in_zip(self.path)
        except zipfile.BadZipFile as error:
            raise JudgeError(f"{path} is not a zip that can be read: {error}.") from error

    def has(self, name: str) -> bool:
        return self._find(name) is not None

    def read(self, name: str) -> bytes:
        if (file := self._find(name)) is None:
            raise JudgeError(f"There is no file {name!r} in {self.path}.")
        try:
            with file.open("rb") as stream:
                data = stream.read(MOST_BYTES + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:  # the last is for a password
            raise JudgeError(f"{name} cannot be unpacked from {self.path}: {error}.") from error
        if len(data) > MOST_BYTES:
            raise JudgeError(f"{name} is larger than {MOST_BYTES:,} bytes.")
        return data

    def xml(self, name: str) -> Element:
        """No DTD or outside entity is loaded, and libxml2 refuses entities that multiply."""
        parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
        try:
            root = etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            raise JudgeError(f"{name} cannot be read as XML: {error.msg}.") from error
        root.getroottree().docinfo.URL = name
        return root

    def _find(self, name: str) -> Path | zipfile.Path | None:
        """Names are URIs, and were often typed where case does not count."""
        file = self._root
        for part in posixpath.normpath(unquote(name)).split("/"):
            alike = [each for each in file.iterdir() if each.name.lower() == part.lower()] if file.is_dir() else []
            if not alike:
                return None
            file = min(alike, key=lambda each: (each.name != part, each.name))
        if isinstance(file, Path) and not file.resolve().is_relative_to(self.path.resolve()):  # a symbolic link
            return None
        return file if file.is_file() else None


def _folder_in_zip(path: Path) -> zipfile.Path:
    """jDip's zips have the files at the top; one that a person made often has them in a folder."""
    archive = zipfile.ZipFile(path)
    indexes = [name for name in archive.namelist() if posixpath.basename(name).lower() == INDEX]
    return zipfile.Path(archive, indexes[0][: -len(INDEX)] if len(indexes) == 1 else "")
