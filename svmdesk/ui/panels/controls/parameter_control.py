"""A slider and a field for one parameter."""

import math
from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QSlider,
    QStyle,
    QStyleOptionSlider,
    QWidget,
)

from svmdesk.document.scene import Scene
from svmdesk.svm.options import Number
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.guard import Guarded
from svmdesk.ui.look.widgets import label, set_quietly, tooltip
from svmdesk.ui.panels.controls.number_field import NumberField
from svmdesk.workspace.editor import Gesture
from svmdesk.workspace.workspace import Workspace

_NOTCHES_PER_DECADE = 20


def notch_of(parameter: Number, value: float) -> int:
    value = min(max(value, parameter.span[0]), parameter.span[1])
    if parameter.is_logarithmic:
        return round(_NOTCHES_PER_DECADE * math.log10(value))
    return round(value / (1 if parameter.whole else parameter.step))


def value_at(parameter: Number, notch: int) -> float:
    if parameter.is_logarithmic:
        return float(f"{10 ** (notch / _NOTCHES_PER_DECADE):.2g}")
    return notch if parameter.whole else round(notch * parameter.step, 6)


class _Slider(Guarded, QSlider):
    grabbed = Signal()
    dropped = Signal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.grabbed.emit()
        # A press on the groove brings the handle there, ready to be dragged on.
        self.initStyleOption(option := QStyleOptionSlider())
        part = QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle
        handle, x = self.style().subControlRect(*part, self), round(event.position().x())
        if not handle.left() <= x <= handle.right():
            travel = x - handle.width() // 2, self.width() - handle.width()
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), *travel))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.dropped.emit()


class ParameterControl(QWidget):
    def __init__(
        self, workspace: Workspace, parameter: Number, apply: Callable[[Scene, float], Scene]
    ) -> None:
        super().__init__()
        self._workspace, self._parameter, self._apply = workspace, parameter, apply
        self._gesture: Gesture | None = None
        self._value: float = parameter.span[1]
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setRange(*(notch_of(parameter, end) for end in parameter.span))
        self.slider.setPageStep(1 if parameter.whole else 10)
        self.slider.setMinimumWidth(theme.scaled(50))
        self.slider.setAccessibleName(parameter.title)
        self.slider.grabbed.connect(self._grab)
        self.slider.dropped.connect(self._drop)
        self.slider.valueChanged.connect(lambda notch: self._set(value_at(parameter, notch)))
        self.field = NumberField(
            lambda text: parameter.checked(numbers.typed(text)),
            parameter.title,
            characters=3 if parameter.whole else 6,
        )
        self.field.accepted.connect(self._set)
        self.setToolTip(tooltip(tr(parameter.meaning)))
        self.symbol = label(parameter.title)
        self.symbol.setFont(theme.ui_font(16, bold=True))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.symbol, self.slider, self.field):
            layout.addWidget(widget)
        self.setMaximumWidth(theme.scaled(330))

    def show_value(self, value: float) -> None:
        self._value = value
        self.field.set_value(value if math.isfinite(value) else "∞")
        set_quietly(self.slider, notch_of(self._parameter, value))

    def _grab(self) -> None:
        self._gesture = self._workspace.begin_gesture()

    def _drop(self) -> None:
        if self._gesture:
            self._gesture.end()
        self._gesture = None
        self.show_value(self._value)

    def _set(self, value: float) -> None:
        # A slider that is hidden in mid-drag is never dropped.
        gesture = self._gesture if QApplication.mouseButtons() else None
        (gesture or self._workspace).edit(lambda scene: self._apply(scene, value))
