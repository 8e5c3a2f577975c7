"""Which columns are the features, which are on the axes, and which is the label."""

from typing import NamedTuple

from svmdesk.formats.files import FileError
from svmdesk.formats.importing.choices import ALL, ChoiceNeeded, Choices
from svmdesk.formats.importing.guessing import likeness, name_rank, sure_label
from svmdesk.formats.importing.table import FileColumn, FileTable, listing
from svmdesk.text import tr
from svmdesk.text.numbers import plain

__all__ = ["ChoiceNeeded", "Choices", "Roles", "choose_roles", "named", "suits_only_regression"]


class Roles(NamedTuple):
    features: list[FileColumn]
    axes: list[FileColumn]  # only one, if there is one feature and no target
    label: FileColumn | None = None
    target: FileColumn | None = None
    ignored: FileColumn | None = None  # a label that the task has no use for

    @property
    def needed(self) -> list[FileColumn]:
        """The columns in which a row must have numbers."""
        return list(dict.fromkeys(filter(None, (*self.features, self.target, *self.axes))))


def named(table: FileTable, name: str) -> FileColumn:
    columns, folded = table.columns, plain(name).casefold()
    found = (
        [c for c in columns if str(c.number) == name]
        or [c for c in columns if c.name == name]
        or [c for c in columns if c.folded_name == folded]
    )
    if len(found) == 1:
        return found[0]
    if found:
        raise FileError(tr("Several columns are called {name!r}. Give a number.", name=name))
    raise FileError(
        tr("It has no column {name!r}, only: {names}.", name=name, names=listing(columns))
    )


def suits_only_regression(table: FileTable) -> bool:
    return len(table.usable) == len(table.numeric) == 2 and not any(
        likeness(column, table) for column in table.numeric
    )


def _label(table: FileTable, pool: list[FileColumn], choices: Choices) -> FileColumn:
    if not table.declared and suits_only_regression(table):
        text = tr(
            "It has no label, only: {names}. They can be an input and a target.",
            names=listing(table.columns),
        )
        raise ChoiceNeeded(text, "--task regression | --labels FILE")
    if label := sure_label(pool, table, choices):
        return label
    text = tr("Choose the label among its columns: {names}.", names=listing(table.columns))
    is_wide = len(table.numeric) > 3 and not (choices.features or choices.x)
    raise ChoiceNeeded(text, "--label COLUMN" + " --features all|A,B,…" * is_wide)


def _passed_over(table: FileTable, pool: list[FileColumn], choices: Choices) -> FileColumn | None:
    """The labels of a file with classes, in a task that has none."""
    if table.is_own_export or (len(table.numeric) <= 2 and not table.declared):
        return None
    label = sure_label(pool, table, choices)
    return label if label and (label is table.declared or likeness(label, table)) else None


def _target(table: FileTable, pool: list[FileColumn]) -> FileColumn:
    pool = [c for c in pool if c.is_numeric]
    if table.declared and table.declared in pool:
        return table.declared
    if len(found := [c for c in pool if name_rank(c, table)] or pool) == 1:
        return found[0]
    if pool and len(table.numeric) == 2:
        return pool[-1]
    text = tr("Choose the target among its columns: {names}.", names=listing(table.columns))
    raise ChoiceNeeded(text, "--y COLUMN")


def choose_roles(table: FileTable, choices: Choices) -> Roles:
    x, y, label = (
        named(table, name) if name else None for name in (choices.x, choices.y, choices.label)
    )
    takes_all = choices.features == ALL or (
        choices.features is None and not (x or y) and (table.declared or table.is_own_export)
    )
    features = [] if takes_all else [named(table, name) for name in choices.features or ()]
    features, given = list(dict.fromkeys(features)), [c for c in (x, y, label) if c]
    if len(set(given)) < len(given):
        raise FileError(tr("The two coordinates and the label must be three different columns."))
    pool = [c for c in table.usable if c not in given and c not in features]
    target = ignored = None
    if not choices.ignores_labels:
        label = label or _label(table, pool, choices)
    elif choices.has_target and (takes_all or features):
        target = y = y or label or _target(table, pool)
        ignored, label = None if label is target else label, None
    else:
        ignored, label = label or _passed_over(table, pool, choices), None
    if label in features or target in features:
        raise FileError(tr("What is to be predicted cannot be a feature too."))

    free = [c for c in table.numeric if c not in (label, target, ignored)]
    if takes_all:
        features = [c for c in free if c.number not in table.untrained]
        if not table.declared and len(features) > 2:
            features = [c for c in features if not c.may_identify]
    elif choices.features is None:
        rest = [c for c in free if c not in (x, y)]
        if (wanted := (x is None) + (y is None)) and len(rest) > wanted:
            text = tr("Choose the features among its columns: {names}.", names=listing(free))
            raise ChoiceNeeded(text, "--features all|A,B,… | --x COLUMN --y COLUMN")
        others = iter(rest)
        features = [c for given in (x, y) if (c := given or next(others, None))]
        if choices.has_target and features:
            target = y = features.pop()
    if not features:
        text = tr("It has no feature to train on, only: {names}.", names=listing(table.columns))
        raise ChoiceNeeded(text, "--features A,B,…")
    others = (c for c in features if c not in (x, y))
    axes = [c for given in (x, y) if (c := given or next(others, None))]
    return Roles(axes if set(axes) == set(features) else features, axes, label, target, ignored)
