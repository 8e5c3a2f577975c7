"""Test points from a second file, whose columns and classes are matched to a scene's."""

from dataclasses import replace

import numpy as np

from svmdesk.document import edits
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.formats.files import FileError
from svmdesk.formats.importing.choices import ALL, Choices
from svmdesk.formats.importing.reading import read_grid, table_of
from svmdesk.formats.importing.scenes import Imported, scene_of
from svmdesk.formats.importing.table import FileColumn
from svmdesk.text import tr


def _by_name(scene: Scene, columns: list[FileColumn]) -> dict[int, FileColumn]:
    known = {column.title.casefold(): column for column in columns}
    if len(known) < len(columns) or len({*scene.column_names} - {""}) < sum(
        map(bool, scene.column_names)
    ):
        return {}  # a name that is used twice tells nothing
    names = ((name or f"x{k + 1}").casefold() for k, name in enumerate(scene.column_names))
    return {k: known[name] for k, name in enumerate(names) if name in known}


def import_for(scene: Scene, content: bytes, choices: Choices) -> Imported:
    """Read the columns that the scene trains on."""
    model = scene.model
    choices = replace(choices, x=None, y=None, features=ALL, labels=None)
    choices = replace(choices, task=None if model.uses_labels else model.task)
    table = table_of(read_grid(content, choices), choices)
    found = {k: str(column.number) for k, column in _by_name(scene, table.columns).items()}
    if found.keys() >= {*model.columns}:
        target = None if model.target is None else found[model.target]
        choices = replace(choices, features=tuple(found[k] for k in model.features), y=target)
    return scene_of(table, choices)


def as_test_points(scene: Scene, imported: Imported) -> tuple[Points, list[str]]:
    """The points in the scene's own columns, and what to tell the user."""
    other, used, width = imported.scene, scene.model.columns, len(scene.column_names)
    if (t := edits.labels_in(scene, other)) is None:
        raise FileError(tr("It has labels that the training points do not have."))
    source = {k: imported.columns.index(c) for k, c in _by_name(scene, imported.columns).items()}
    own = scene.points.columns(tuple(range(width)))
    values = np.tile(own.sum(axis=0) / max(len(own), 1), (len(t), 1))
    if not source.keys() >= {*used}:
        theirs = other.model.columns
        if imported.is_sparse and len(other.model.features) < len(scene.model.features):
            values[:] = 0  # the format leaves out the last features if they are all zero
            used = (*used[: len(other.model.features)], *used[len(scene.model.features) :])
        order = range(width) if len(theirs) == width != len(used) else used
        in_order = dict(zip(order, theirs, strict=False))
        if len(theirs) != len(order) or any(in_order.get(k) != j for k, j in source.items()):
            raise FileError(tr("It has other columns than the training points."))
        source = in_order
    values[:, list(source)] = other.points.values[:, list(source.values())]
    remarks = list(imported.remarks)
    if absent := [name for k, name in enumerate(scene.column_names) if name and k not in source]:
        text = tr(
            "For these columns it was given the training means: {names}.", names=", ".join(absent)
        )
        remarks.append(text)
    return Points.of(values, t), remarks
