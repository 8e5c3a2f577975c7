"""What the user says about a data file, and the question when that is not enough."""

from dataclasses import dataclass
from pathlib import Path

from svmdesk.formats.files import FileError
from svmdesk.tasks.catalogue import TASKS

ALL = ("all",)


@dataclass(frozen=True)
class Choices:
    """Columns go by name, or by number from 1."""

    x: str | None = None
    y: str | None = None
    label: str | None = None
    positive: str | None = None
    negative: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    task: str | None = None
    features: tuple[str, ...] | None = None  # or ALL
    labels: Path | None = None  # a file of their own

    @property
    def ignores_labels(self) -> bool:
        return self.task is not None and not TASKS[self.task].uses_labels

    @property
    def has_target(self) -> bool:
        return self.task is not None and TASKS[self.task].has_target


class ChoiceNeeded(FileError):
    """The file can be read in more than one way."""

    def __init__(self, text: str, options: str) -> None:
        super().__init__(text)
        self.options = options  # what to give on the command line
