"""Every task, and solving a scene by whichever it has."""

import re
from collections.abc import Generator
from typing import Any

from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.document.class_weights import BALANCED, CLASS_WEIGHT, spelled
from svmdesk.document.feature_map import MapError
from svmdesk.document.points import checked_weight
from svmdesk.document.scene import Scene
from svmdesk.svm.classes import LABELS
from svmdesk.svm.fit import Checkpoint
from svmdesk.svm.options import Option
from svmdesk.svm.training import Progress
from svmdesk.tasks.classification.nu import NuClassification
from svmdesk.tasks.classification.task import Classification
from svmdesk.tasks.one_class import OneClass
from svmdesk.tasks.regression.nu import NuRegression
from svmdesk.tasks.regression.task import SupportVectorRegression
from svmdesk.tasks.task import Outcome, Task
from svmdesk.text import numbers, tr

TASKS: dict[str, Task] = {
    task.name: task
    for task in (
        Classification(),
        NuClassification(),
        SupportVectorRegression(),
        NuRegression(),
        OneClass(),
    )
}
OPTIONS: dict[str, Option[Any]] = {
    option.name: option for task in TASKS.values() for option in task.every_option
}


def task_of(scene: Scene) -> Task:
    return TASKS[scene.model.task].for_scene(scene)


def _by_label(scene: Scene, setting: str) -> str:
    """From LABEL=WEIGHT,… with the labels as the file spells them, to weights in order."""
    if setting in ("", BALANCED):
        return setting
    labels, weights = {scene.label_text(t): t for t in scene.points.labels}, [1.0] * len(LABELS)
    if not (pairs := re.findall(r"(.+?)=([^,=]*)(?:,|$)", setting)):
        raise ValueError(tr("Class weights are “balanced”, or LABEL=WEIGHT,…"))
    for name, weight in pairs:
        name = name.strip()
        same = (
            t
            for text, t in labels.items()
            if text.casefold() == name.casefold() or numbers.typed(text) == numbers.typed(name)
        )
        if (t := labels.get(name) or next(same, None)) is None:
            raise ValueError(
                tr("There is no class {name!r}, only: {names}.", name=name, names=", ".join(labels))
            )
        weights[LABELS.index(t)] = checked_weight(numbers.typed(weight))
    return spelled(weights)


def configured(scene: Scene, task: str | None = None, **options: object) -> Scene:
    """With a task and options, by their names. A bad value raises a ValueError.

    An option that only another task of the family has, such as ν, chooses that task.
    """
    scene = TASKS[task].take_over(scene) if task else scene
    for name, value in options.items():
        option, own = OPTIONS[name], TASKS[scene.model.task]
        kin = (each for each in (own, *TASKS.values()) if each.family == own.family)
        scene = next((each for each in kin if option in each.every_option), own).take_over(scene)
        value = _by_label(scene, str(value)) if option is CLASS_WEIGHT else value
        scene = edits.set_option(scene, option, option.checked(value))
    return scene


def solving(
    scene: Scene, start: Outcome | Checkpoint | None = None
) -> Generator[Progress | None, None, Outcome]:
    """In slices. A start from another task is passed over."""
    if scene.map_fault:
        raise MapError(scene.map_fault)
    return task_of(scene).solve(scene, start.trained if isinstance(start, Outcome) else start)


def solve_scene(scene: Scene, start: Outcome | None = None) -> Outcome:
    """On the calling thread."""
    return finish(solving(scene, start))
