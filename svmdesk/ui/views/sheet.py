"""The base of every view: it draws from the workspace, and so can be exported as a figure."""

import logging
from collections.abc import Hashable, Iterator
from typing import Any, ClassVar, Self

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from svmdesk.document.scene import Scene
from svmdesk.readout.summary import STATUS_NAMES
from svmdesk.teaching.catalogue import VIEWS, View
from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import write
from svmdesk.ui.painting.plot import Plot
from svmdesk.workspace.studies import Study
from svmdesk.workspace.workspace import Workspace

_log = logging.getLogger(__name__)


class Sheet(Plot):
    """Quick data comes from `workspace.extra(name)`, and slow data from `work`."""

    name: ClassVar[str]
    restarts: ClassVar[bool] = True  # its study begins again by itself after an edit
    has_setting_up: ClassVar[bool] = False  # its controls prepare a scene, so they are tools
    is_interactive = True
    followed = Signal()  # for the controls to follow too
    command_wanted = Signal(str)  # one of the window's, by name
    run_wanted = Signal(bool)  # start the study, or stop it

    def __init__(self, workspace: Workspace) -> None:
        self._is_built = False
        super().__init__()
        self.workspace = workspace
        self.study = Study()
        self.setAccessibleName(tr(self.declared.title))
        self.build()
        self._is_built = True

    # For each view to fill in

    def build(self) -> None:
        """Add charts and state."""

    def controls(self) -> list[QWidget]:
        return []

    def obstacle(self) -> str:
        """Why the view does not apply at present, if it does not."""
        outcome = self.workspace.outcome
        if wrong_task := self.wrong_task():
            return wrong_task
        if self.workspace.hides_answers:
            return tr("The answers are hidden.")
        if not outcome or outcome.rows.columns != self.workspace.rows.columns:
            return tr("Not solved yet.")
        fit = outcome.fit
        return (
            ""
            if fit.has_solution
            else tr("There is no solution: {status}.", status=tr(STATUS_NAMES[fit.status]))
        )

    def wrong_task(self) -> str:
        return self.workspace.scene.map_fault or self.declared.obstacle(self.workspace.scene)

    def study_key(self) -> Hashable:
        """What the study depends on, or None if there is nothing to study."""
        return None

    def work(self) -> Iterator[Any]:
        """Slow work for the second worker. It must not touch the view once it is under way."""
        raise NotImplementedError

    def arrange(self, area: QRectF) -> None:
        """Place the charts and set their ranges."""

    def paint(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def point_at(self, position: QPointF | None) -> None:
        """The pointer hovers there, or has left."""

    def press_at(self, position: QPointF) -> None:
        """The pointer is pressed there."""

    def drag_to(self, position: QPointF) -> None:
        """The pointer is dragged there."""

    def opened_by_user(self) -> None:
        """Its tab was clicked, as opposed to its being open in a document."""

    def stand_in_for(self, canvas: QWidget) -> None:
        """It is declared to replace the canvas, and has been opened."""

    def start_over(self) -> None:
        """It has been opened, or another scene is shown in it."""

    def imitate(self, other: Self) -> None:
        """Show what `other` shows: this is its copy for a figure."""
        self.study.findings = other.study.findings
        self.study.key = None if other.is_stale else self.wanted_study

    @classmethod
    def page_for(cls, scene: Scene, room: QSize) -> QSize:
        """The size at which to lay out a figure, if it can be arranged to suit such a room."""
        return QSize(*VIEWS[cls.name].figure_size)

    def leave(self) -> None:
        """The view is closed: take its marks off the canvas."""
        self.point_at(None)

    # The machinery

    @property
    def declared(self) -> View:
        return VIEWS[self.name]

    @property
    def natural_room(self) -> tuple[int, int]:
        """The width and height that it needs before it is magnified."""
        return (420, 370) if self.declared.is_tall else (1150, 205)

    @property
    def magnification(self) -> float:
        """The user's text size, and as much more for presenting as there is room for."""
        width, height = self.natural_room
        room = max(theme.least_scale(), min(self.width() / width, self.height() / height))
        return min(super().magnification, room) if self.is_interactive else 1.0

    @property
    def least_size(self) -> QSize:
        """In less room than this it is scrolled."""
        return (QSize(400, 320) if self.declared.is_tall else QSize(980, 190)) * theme.least_scale()

    @property
    def area(self) -> QRectF:
        return self.page.adjusted(12, 8, -12, -6)

    @property
    def wanted_study(self) -> Hashable:
        """A view that does not apply studies nothing."""
        return None if self.wrong_task() else self.study_key()

    @property
    def is_stale(self) -> bool:
        return self.study.key != self.wanted_study

    def follow(self) -> None:
        applies = not self.obstacle()
        for chart in self.charts:
            chart.setVisible(applies)
        if applies:
            self.arrange(self.area)
        self.viewport().update()
        self.followed.emit()

    def draw(self, painter: QPainter, exposed: QRectF) -> None:
        try:
            if obstacle := self.obstacle():
                write(
                    painter,
                    self.area,
                    obstacle,
                    16,
                    theme.current().muted,
                    align=Qt.AlignmentFlag.AlignCenter,
                )
            else:
                self.paint(painter, self.area)
        except Exception as error:
            _log.exception("A view failed")
            self.fail_soon(error)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._is_built:
            self.follow()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.obstacle():
            (self.drag_to if event.buttons() else self.point_at)(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.obstacle():
            self.press_at(event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.workspace.end_gesture()

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
