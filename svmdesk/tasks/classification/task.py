"""The points decide whether there are two classes or several."""

from typing import Any

from svmdesk.document.scene import Scene
from svmdesk.svm.options import Option
from svmdesk.tasks.classification.several_classes import SeveralClasses
from svmdesk.tasks.classification.two_classes import TwoClasses
from svmdesk.tasks.task import Task


class Classification(TwoClasses):
    def __init__(self) -> None:
        self._several = SeveralClasses(self)

    def for_scene(self, scene: Scene) -> Task:
        return self._several if scene.has_several_classes else self

    @property
    def every_option(self) -> tuple[Option[Any], ...]:
        return self._several.options
