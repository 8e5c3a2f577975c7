"""The score, the folds and the ranges that the grid and the error curves share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox, QGridLayout, QPushButton, QSpinBox, QWidget

from svmdesk.document.outlook import LEAVE_ONE_OUT, Search
from svmdesk.document.scene import Scene
from svmdesk.readout.measures import SCORES
from svmdesk.studies.tuning import range_of
from svmdesk.studies.validation import Plan
from svmdesk.svm.options import Number
from svmdesk.tasks.catalogue import task_of
from svmdesk.text import numbers, tr
from svmdesk.ui.look.widgets import label
from svmdesk.ui.panels.controls.number_field import NumberField
from svmdesk.workspace.workspace import Workspace


def tunable(scene: Scene) -> list[Number]:
    return [each for each in (task_of(scene).tuned, scene.model.kernel.tuned) if each]


class SearchForm(QWidget):
    """It stays folded until its `switch` is pressed."""

    def __init__(self, workspace: Workspace, changed: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self._workspace, self._changed = workspace, changed
        self.switch = QPushButton(tr("Settings"))
        self.switch.setCheckable(True)
        self.switch.toggled.connect(self.setVisible)
        self.score, self.method = QComboBox(), QComboBox()
        self.score.addItems([tr(each.label) for each in SCORES.values()])
        self.score.activated.connect(lambda k: self._set(score=list(SCORES)[k]))
        self.method.addItems([tr("Folds"), tr("Leave-one-out")])
        self.folds = QSpinBox(minimum=2, maximum=100, value=Search().folds)
        self.folds.setKeyboardTracking(False)
        self.method.activated.connect(self._set_folds)
        self.folds.valueChanged.connect(self._set_folds)
        self.score.setAccessibleName(tr("Score"))
        self.method.setAccessibleName(tr("Cross-validation"))
        self.folds.setAccessibleName(tr("Folds"))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(self.score, 0, 0, 1, 2)
        grid.addWidget(self.method, 1, 0)
        grid.addWidget(self.folds, 1, 1)
        self.names, self.ends = [label(), label()], list[list[NumberField]]()
        for row, name in enumerate(self.names):
            grid.addWidget(name, row, 2)
            self.ends.append([])
            for end, title in enumerate((tr("Least value"), tr("Greatest value"))):
                field = NumberField(partial(self._parse, row), title, 5)
                field.setToolTip(title)
                field.accepted.connect(partial(self._set_end, row, end))
                grid.addWidget(field, row, 3 + end)
                self.ends[row].append(field)
        self.hide()

    def _parse(self, row: int, text: str) -> float:
        return tunable(self._workspace.scene)[: row + 1][-1].checked(numbers.typed(text))

    def _set(self, **settings: object) -> None:
        before = self._workspace.scene.outlook.search
        if (search := before._replace(**settings)) != before:  # type: ignore[arg-type]
            self._workspace.set_outlook(search=search)
            self._changed()

    def _set_folds(self) -> None:
        self._set(folds=LEAVE_ONE_OUT if self.method.currentIndex() else self.folds.value())

    def _set_end(self, row: int, end: int, value: float) -> None:
        scene = self._workspace.scene
        search = scene.outlook.search
        for parameter in tunable(scene)[row : row + 1]:
            low, high = range_of(parameter, scene.binary or scene)
            ends = (min(low, value), value) if end else (value, max(value, high))
            others = [each for each in search.ranges if each[0] != parameter.name]
            self._set(ranges=tuple(sorted([*others, (parameter.name, *ends)])))

    def follow(self) -> None:
        scene = self._workspace.scene
        search, parameters = scene.outlook.search, tunable(scene)
        self.score.setVisible(bool(Plan.of(scene).measure.label))
        self.score.setCurrentIndex(list(SCORES).index(search.score))
        self.method.setCurrentIndex(search.folds == LEAVE_ONE_OUT)
        self.folds.setEnabled(search.folds != LEAVE_ONE_OUT)
        if search.folds not in (LEAVE_ONE_OUT, self.folds.value()):
            self.folds.blockSignals(True)
            self.folds.setValue(min(search.folds, self.folds.maximum()))
            self.folds.blockSignals(False)
        for row, (name, fields) in enumerate(zip(self.names, self.ends, strict=True)):
            for widget in (name, *fields):
                widget.setVisible(row < len(parameters))
            for parameter in parameters[row : row + 1]:
                name.setText(f"  {parameter.title}")
                ends = range_of(parameter, scene.binary or scene)
                for field, value in zip(fields, ends, strict=True):
                    field.set_value(value)
