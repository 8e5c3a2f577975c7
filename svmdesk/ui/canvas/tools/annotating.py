"""The pen, the arrow and the text tool."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QPoint, QPointF, Qt
from PySide6.QtGui import QCloseEvent, QFontMetricsF, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from svmdesk.document.annotations import Annotation, AnnotationKind
from svmdesk.document.outlook import Pair
from svmdesk.document.scene import Scene
from svmdesk.text import printable, tr
from svmdesk.ui.canvas.layers.annotations import TEXT_SIZE
from svmdesk.ui.canvas.tools.base import Tool, ToolHost
from svmdesk.ui.look import theme
from svmdesk.ui.look.guard import Guarded


def annotations_near(canvas: ToolHost, position: QPointF, reach: float) -> list[Annotation]:
    def is_near(each: Annotation) -> bool:
        corners = canvas.projection.to_pixels(np.array(each.places)) @ [1, 1j]
        width = QFontMetricsF(theme.font(TEXT_SIZE)).horizontalAdvance(each.text)
        corners = np.r_[corners, corners[-1] + width] - complex(position.x(), position.y())
        starts, steps = corners[:-1], np.diff(corners)
        along = -(starts * steps.conj()).real / np.maximum(np.abs(steps) ** 2, 1e-9)
        return bool(np.abs(starts + along.clip(0, 1) * steps).min() <= reach)

    return [each for each in canvas.workspace.placing.annotations if is_near(each)]


def annotated(scene: Scene, *added: Annotation, without: list[Annotation] | None = None) -> Scene:
    kept = (each for each in scene.annotations if each not in (without or ()))
    return replace(scene, annotations=(*kept, *added))


class Annotator(Tool):
    def hover(self, position: QPointF | None) -> None:
        self.canvas.viewport().setCursor(Qt.CursorShape.CrossCursor)

    def place_of(self, position: QPointF) -> Pair:
        across, up = self.canvas.projection.to_data(position).tolist()
        return across, up


class Pen(Annotator):
    """It draws freehand, or an arrow from the press to the pointer."""

    def __init__(self, canvas: ToolHost, kind: AnnotationKind) -> None:
        super().__init__(canvas)
        self._kind, self._last = kind, QPointF()
        self._places: tuple[Pair, ...] = ()

    def press(self, event: QMouseEvent) -> None:
        self.gesture, self._last = self.workspace.begin_gesture(), event.position()
        self._places = (self.place_of(self._last),)

    def drag(self, position: QPointF) -> None:
        if (gesture := self.gesture) and QLineF(self._last, position).length() >= 2:
            kept = self._places if self._kind == "pen" else self._places[:1]
            self._last, self._places = position, (*kept, self.place_of(position))
            drawn = Annotation(self._kind, self.workspace.placing.plane_name, self._places)
            gesture.edit(
                lambda scene: replace(scene, annotations=(*gesture.before.annotations, drawn))
            )


class _WordsField(Guarded, QLineEdit):
    """Enter or a click elsewhere keeps what was typed, and Esc does not."""

    def __init__(self, text: str, keep: Callable[[str], None], parent: QWidget) -> None:
        super().__init__(text, parent, maxLength=200)
        self._keep, self._first = keep, text
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(tr("Text"))
        self.setFont(theme.ui_font(TEXT_SIZE))
        self.returnPressed.connect(self.close)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._first)
            self.close()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.rect().contains(event.position().toPoint()):
            super().mousePressEvent(event)
        else:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._keep(printable(self.text()))


class Writer(Annotator):
    """A click begins a text, or opens the one that is there."""

    def press(self, event: QMouseEvent) -> None:
        self._position = event.position()

    def drag(self, position: QPointF) -> None:
        self._position = position

    def release(self) -> None:
        space, near = self.workspace, annotations_near(self.canvas, self._position, 12)
        blank = Annotation("text", space.placing.plane_name, (self.place_of(self._position),))
        old, scene = next((each for each in near if each.kind == "text"), blank), space.scene

        def keep(text: str) -> None:
            new = [old._replace(text=text)] if text.strip() else []
            if text != old.text:
                space.edit_scene(scene, lambda now: annotated(now, *new, without=[old]))

        field = _WordsField(old.text, keep, self.canvas.viewport())
        start = self.canvas.on_screen(self.canvas.projection.point(*old.places[0]))
        field.move(start.toPoint() - QPoint(0, field.sizeHint().height() // 2))
        field.show()
        field.setFocus()
