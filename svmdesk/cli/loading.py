"""From parsed options to scenes."""

import math
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from pathlib import Path

from svmdesk.cli.arguments import KERNEL_PARAMETERS, TASK_OPTIONS
from svmdesk.document import edits
from svmdesk.document.feature_map import FeatureMap
from svmdesk.document.scene import Scene
from svmdesk.formats import files
from svmdesk.formats.document.document_file import decode
from svmdesk.formats.files import FileError, is_same, source_error
from svmdesk.formats.importing.choices import ALL, ChoiceNeeded, Choices
from svmdesk.formats.importing.matching import as_test_points, import_for
from svmdesk.formats.opening import Opened, open_file
from svmdesk.svm.kernels import KERNELS
from svmdesk.svm.options import PENALTY
from svmdesk.tasks.catalogue import OPTIONS, configured, task_of
from svmdesk.teaching.compare.variants import compared, typed_comparison
from svmdesk.text import printable, tr


class Refusal(Exception):
    """A bad call or an unreadable file: one message, and exit status 2."""


def remark(text: str) -> None:
    print(f"svmdesk: {printable(text)}", file=sys.stderr)


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Turn a FileError into a refusal that names the file."""
    try:
        yield
    except FileError as error:
        advice = (
            tr(" Give {options}.", options=error.options) if isinstance(error, ChoiceNeeded) else ""
        )
        raise Refusal(printable(f"{path}: {error}{advice}")) from error


def choices_of(options: Namespace) -> Choices:
    given = {name: getattr(options, name) for name in Choices.__dataclass_fields__}
    return replace(Choices(**given), decimal={"point": ".", "comma": ","}.get(options.decimal))


def with_model_options(scene: Scene, options: Namespace) -> Scene:
    scene = configured(scene, options.task)  # first, for a task may start with its own kernel
    kernel = scene.model.kernel
    if options.kernel not in (None, kernel.name):
        kernel = KERNELS[options.kernel]()
    given = {n: v for n in KERNEL_PARAMETERS if (v := getattr(options, n)) is not None}
    for name in sorted(given.keys() - kernel.values.keys()):
        remark(
            tr("--{name} has no effect with the {kernel} kernel.", name=name, kernel=kernel.name)
        )
        del given[name]
    try:
        chosen = {
            each.name: v for each in TASK_OPTIONS if (v := getattr(options, each.name)) is not None
        }
        scene = configured(edits.set_kernel(scene, replace(kernel, **given)), **chosen)
        for name in chosen:
            if OPTIONS[name] not in task_of(scene).options and options.command != "window":
                remark(tr("--{name} has no effect on this task.", name=name.replace("_", "-")))
        if options.C is not None:
            is_hard = math.isinf(options.C) and options.C > 0
            if PENALTY in task_of(scene).options or not (chosen or options.task):
                scene = configured(scene, C=scene.model.C if is_hard else options.C, hard=is_hard)
            else:
                remark(tr("--{name} has no effect on this task.", name="C").replace("--C", "-C"))
        task_of(scene).check(scene.model)
        if options.map is not None:
            typed = FeatureMap.parse(options.map) if options.map else None
            scene = edits.set_model(scene, feature_map=typed)
        if getattr(options, "compare", None) is not None:
            setting, _, values = options.compare.partition("=")
            scene = compared(scene, typed_comparison(setting.strip(), values))
    except ValueError as error:
        raise Refusal(str(error)) from error
    scene = _with_queries(scene, options.predict) if options.predict else scene
    scene = edits.standardize(scene) if options.standardize and not scene.model.scaling else scene
    if scene.map_fault and options.command != "window":
        raise Refusal(scene.map_fault)
    return scene


def _with_queries(scene: Scene, queries: list[list[float]]) -> Scene:
    if {*map(len, queries)} != {count := len(scene.model.features)}:
        raise Refusal(tr("--predict needs one number for each feature: {n} here.", n=count))
    return reduce(edits.ask_about, queries, replace(scene, queries=()))


def scene_index(opened: Opened, options: Namespace) -> int:
    count, number = len(opened.scenes), 1 if options.scene is None else options.scene
    if not 1 <= number <= count:
        raise FileError(
            tr("It has no scene {number}; the last is {count}.", number=number, count=count)
        )
    return int(number - 1)


def with_test_file(scene: Scene, options: Namespace, label: str | None = None) -> Scene:
    """`label` is the column that held the training labels."""
    if not options.test:
        return scene
    choices = replace(choices_of(options), sheet=None)
    with about(options.test):
        content, aim = files.read(options.test), configured(scene, options.task)
        try:
            imported = import_for(aim, content, choices)
        except ChoiceNeeded:
            imported = import_for(aim, content, replace(choices, label=label))
        points, remarks = as_test_points(aim, imported)
    for text in remarks:
        remark(f"{options.test}: {text}")
    return edits.with_test_points(scene, points)


def _with_features(scene: Scene, names: tuple[str, ...]) -> Scene:
    """Of a document, whose columns are there already."""
    free = [k for k in range(len(scene.column_names)) if k != scene.model.target]
    known = {scene.column_names[k].casefold() or f"x{k + 1}": k for k in free}
    listed, known = ", ".join(known), known | {str(k + 1): k for k in free}
    for name in names:
        if names != ALL and name.casefold() not in known:
            raise FileError(
                tr("It has no column {name!r}, only: {names}.", name=name, names=listed)
            )
    chosen = free if names == ALL else dict.fromkeys(known[name.casefold()] for name in names)
    return edits.set_model(scene, features=tuple(chosen))


def load(options: Namespace) -> tuple[Opened, int]:
    """The file as it is, and the index of the chosen scene."""
    with about(options.file):
        opened = open_file(options.file, choices_of(options))
        index = scene_index(opened, options)
        if opened.is_document and options.features:
            opened.scenes[index] = _with_features(opened.scenes[index], options.features)
    for text in opened.remarks:
        remark(f"{options.file}: {text}")
    label = opened.imported and opened.imported.label
    column = label.name or str(label.number) if label else None
    opened.scenes[index] = with_test_file(opened.scenes[index], options, column)
    return opened._replace(sources=tuple(filter(None, (options.labels, options.test)))), index


def check_output(path: Path, suffixes: tuple[str, ...], opened: Opened | None) -> str:
    """Return the output's suffix, after making sure that it can be written without harm."""
    with about(path):
        if (suffix := path.suffix.lower()) not in suffixes:
            raise FileError(tr("Its name must end in one of: {names}.", names=", ".join(suffixes)))
        if not opened:
            return suffix
        if any(is_same(path, source) for source in opened.sources):
            raise source_error()
        if is_same(path, opened.path) and not (opened.is_document and suffix == ".svmdesk"):
            raise source_error()
    return suffix


def piped_scene() -> Scene:
    """The first scene of a document on standard input, which is how `svmdesk.show` sends it."""
    try:
        return decode(sys.stdin.buffer.read())[0]
    except FileError as error:
        raise Refusal(str(error)) from error
