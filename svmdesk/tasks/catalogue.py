"""Every task, and solving a scene by whichever it has."""

from collections.abc import Generator
from typing import Any

from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.document.scene import Scene
from svmdesk.svm.fit import Checkpoint
from svmdesk.svm.options import Option
from svmdesk.svm.training import Progress
from svmdesk.tasks.classification.task import Classification
from svmdesk.tasks.regression.task import SupportVectorRegression
from svmdesk.tasks.task import Outcome, Task

TASKS: dict[str, Task] = {task.name: task for task in (Classification(), SupportVectorRegression())}
OPTIONS: dict[str, Option[Any]] = {
    option.name: option for task in TASKS.values() for option in task.every_option
}


def task_of(scene: Scene) -> Task:
    return TASKS[scene.model.task].for_scene(scene)


def configured(scene: Scene, task: str | None = None, **options: object) -> Scene:
    """With a task and options, by their names. A bad value raises a ValueError."""
    scene = TASKS[task].take_over(scene) if task else scene
    for name, value in options.items():
        scene = edits.set_option(scene, OPTIONS[name], OPTIONS[name].checked(value))
    return scene


def solving(
    scene: Scene, start: Outcome | Checkpoint | None = None
) -> Generator[Progress | None, None, Outcome]:
    """In slices. A start from another task is passed over."""
    return task_of(scene).solve(scene, start.trained if isinstance(start, Outcome) else start)


def solve_scene(scene: Scene, start: Outcome | None = None) -> Outcome:
    """On the calling thread."""
    return finish(solving(scene, start))
