"""Opening a file of any kind."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from svmdesk.document.scene import Scene
from svmdesk.formats import files
from svmdesk.formats.document import document_file
from svmdesk.formats.importing.choices import Choices
from svmdesk.formats.importing.scenes import Imported, import_data


class Opened(NamedTuple):
    path: Path
    scenes: list[Scene]
    is_document: bool  # otherwise it is data, which Save must never write over
    remarks: list[str]
    digest: bytes | None = None  # of a document, as it was read
    imported: Imported | None = None  # of data: which of its columns were used
    sources: tuple[Path, ...] = ()  # further files that were read, and must not be written over


def title_for(path: Path) -> str:
    return path.stem.encode(errors="replace").decode()  # a name need not be valid text


def open_file(path: Path, choices: Choices) -> Opened:
    content = document_file.read(path)
    if document_file.is_document(path.name, content):
        return Opened(path, document_file.decode(content), True, [], files.digest(content))
    return opened_data(path, import_data(content, choices))


def opened_data(path: Path, imported: Imported) -> Opened:
    scene = replace(imported.scene, title=title_for(path))
    return Opened(path, [scene], False, imported.remarks, imported=imported)
