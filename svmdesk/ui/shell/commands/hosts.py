"""What each table of commands needs of the window."""

from collections.abc import Mapping
from typing import Protocol

from PySide6.QtCore import QPointF
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenuBar, QWidget

from svmdesk.ui.canvas.canvas import Canvas
from svmdesk.ui.look.appearance import Appearance
from svmdesk.ui.panels.controls.map_bar import MapBar
from svmdesk.ui.panels.scene_strip import SceneStrip
from svmdesk.ui.panels.side_panel import SidePanel
from svmdesk.ui.shell.dock import Dock
from svmdesk.ui.shell.files.documents import Documents
from svmdesk.ui.shell.files.exports import Exports
from svmdesk.ui.shell.screens import Screens
from svmdesk.workspace.workspace import Workspace


class FileHost(Protocol):
    workspace: Workspace
    files: Documents
    exports: Exports

    def close(self) -> bool: ...


class LectureHost(Protocol):
    workspace: Workspace
    files: Documents
    strip: SceneStrip
    is_presenting: bool

    def present(self, on: bool) -> None: ...
    def choose_label(self, t: float) -> None: ...


class EditHost(Protocol):
    workspace: Workspace
    canvas: Canvas
    side: SidePanel
    map_bar: MapBar
    is_presenting: bool

    def choose_label(self, t: float) -> None: ...
    def escape(self) -> None: ...
    def generate(self, name: str) -> None: ...
    def type_points(self) -> None: ...

    def type_query(self) -> None: ...
    def type_coordinates(self, point: int, position: QPointF) -> None: ...


class ViewHost(Protocol):
    workspace: Workspace
    canvas: Canvas
    dock: Dock
    exports: Exports
    content: QWidget
    appearance: Appearance

    @property
    def commands(self) -> Mapping[str, QAction]: ...
    def choose_appearance(self, key: str, value: str) -> None: ...


class CommandHost(FileHost, LectureHost, EditHost, ViewHost, Protocol):
    screens: Screens

    def menuBar(self) -> QMenuBar: ...
