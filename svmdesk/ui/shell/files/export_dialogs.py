"""Choosing a figure's format, size and caption, or what an animation shows."""

from threading import Event

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from svmdesk.document.scene import Scene
from svmdesk.formats.files import FileError
from svmdesk.studies.sweep import Sweep, parameters_of, usual_values
from svmdesk.svm.options import Number
from svmdesk.teaching.catalogue import VIEWS
from svmdesk.text import mark, numbers, tr
from svmdesk.ui.export import animations, figures
from svmdesk.ui.export.figures import Layout
from svmdesk.ui.export.running import Export
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import CENTRE, label
from svmdesk.ui.shell.files.export_progress import ExportProgress

# The canvas's layout, and how tall a view may be. The axes' numbers come out at about 16 points on
# the slide, and 8 in the column.
SIZES = {
    mark("Slide, 16:9"): (Layout(QSize(1920, 1080), 800, 40 / 3), 1080),
    mark("Paper's column, 85 mm"): (Layout(QSize(1340, 1260), 400, 85 / 25.4), 3000),
}
_PREVIEW = QSize(560, 400)


def _add_buttons(dialog: QDialog, form: QFormLayout) -> QWidget:
    """Return the one that accepts."""
    kinds = QDialogButtonBox.StandardButton
    form.addRow(buttons := QDialogButtonBox(kinds.Ok | kinds.Cancel))
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons.button(kinds.Ok)


class FigureDialog(QDialog):
    preview_wanted = Signal(object)  # with a Layout

    def __init__(self, view: str, scene: Scene, size: QSize, caption: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export Figure"))
        self._caption, self._stale = caption, Event()
        self._layouts = [Layout(size)]
        for each, tallest in SIZES.values():
            room = each._replace(size=QSize(each.size.width(), tallest))
            self._layouts.append(each if view == "canvas" else figures.fitted(room, view, scene))
        self.kind, self.purpose = QComboBox(), QComboBox()
        for suffix, text in zip(
            figures.SUFFIXES, (tr("PNG image"), tr("SVG, vector"), tr("PDF, vector")), strict=True
        ):
            self.kind.addItem(text, suffix)
        self.purpose.addItems([tr("As in the window"), *map(tr, SIZES)])
        self.captioned = QCheckBox(tr("Caption that states the model"))
        self.preview = label(wrap=True)
        self.preview.setAlignment(CENTRE)
        self.preview.setAccessibleName(tr("Preview"))
        self.preview.setFixedSize(_PREVIEW + QSize(16, 16))
        self.preview.setStyleSheet(theme.current().style("background: {rule}; color: {ink}"))
        self._delay = QTimer(self, singleShot=True, interval=80)
        self._delay.timeout.connect(self._ask_for_preview)
        form, self.sides = QFormLayout(), []
        form.addRow(tr("Format"), self.kind)
        form.addRow(tr("Size"), self.purpose)
        for title in (tr("Width"), tr("Height")):
            side = QSpinBox(minimum=figures.SIDES[0], maximum=figures.SIDES[1], singleStep=100)
            side.setSuffix(tr(" pixels"))
            side.valueChanged.connect(self._check)
            form.addRow(title, side)
            self.sides.append(side)
        form.addRow(self.captioned)
        self._ok, row = _add_buttons(self, form), QHBoxLayout(self)
        row.addWidget(self.preview)
        row.addLayout(form)
        self.purpose.currentIndexChanged.connect(self._take_size)
        self.captioned.toggled.connect(self._check)
        self.finished.connect(self.drop_preview)
        self._take_size()

    def chosen(self) -> Layout:
        return self._layouts[self.purpose.currentIndex()]._replace(
            size=QSize(*(side.value() for side in self.sides)),
            caption=self._caption * self.captioned.isChecked(),
        )

    def _take_size(self) -> None:
        size = self._layouts[self.purpose.currentIndex()].size
        self.sides[0].setValue(size.width())
        self.sides[1].setValue(size.height())
        self._check()

    def drop_preview(self) -> None:
        self._delay.stop()
        self._stale.set()

    def _check(self) -> None:
        self.drop_preview()
        try:
            figures.checked_size((self.sides[0].value(), self.sides[1].value()))
            self._delay.start()
        except FileError as error:
            self.preview.setText(str(error))
        self._ok.setEnabled(self._delay.isActive())

    def _ask_for_preview(self) -> None:
        layout, room = self.chosen(), _PREVIEW * self.devicePixelRatio()
        size = layout.size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        self.preview_wanted.emit(layout._replace(size=size))

    def follow(self, previewing: ExportProgress) -> None:
        previewing.delay.stop()
        self._stale = previewing.cancelled

    def show_preview(self, image: QImage) -> None:
        image.setDevicePixelRatio(self.devicePixelRatio())
        self.preview.setPixmap(QPixmap.fromImage(image))


class AnimationDialog(QDialog):
    def __init__(self, scene: Scene, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Animated GIF"))
        self._scene, self.kind, self.ends = scene, QComboBox(), (QLineEdit(), QLineEdit())
        self._subjects: list[Number | str] = [*parameters_of(scene)]
        self.kind.addItems([tr("A sweep of {name}", name=p.title) for p in parameters_of(scene)])
        for view, text in (("smo", tr("A run of SMO")), ("lift", tr("A turn of the lift"))):
            if not VIEWS[view].obstacle(scene):
                self._subjects.append(view)
                self.kind.addItem(text)
        self.fault, self._form = label(wrap=True), QFormLayout(self)
        self._form.addRow(self.kind)
        for title, end in zip((tr("First value"), tr("Last value")), self.ends, strict=True):
            self._form.addRow(title, end)
            end.textEdited.connect(self._check)
        self._form.addRow(self.fault)
        self._ok = _add_buttons(self, self._form)
        if scene.outlook.view in self._subjects:
            self.kind.setCurrentIndex(self._subjects.index(scene.outlook.view))
        self.kind.currentIndexChanged.connect(self._offer_ends)
        self._offer_ends()

    def _offer_ends(self) -> None:
        subject = self._subjects[self.kind.currentIndex()]
        for end, k in zip(self.ends, (0, -1), strict=True):
            self._form.setRowVisible(end, isinstance(subject, Number))
            if isinstance(subject, Number):
                end.setText(f"{usual_values(self._scene, subject)[k]:g}")
        self._check()

    def _check(self) -> None:
        try:
            self.chosen()
            self.fault.clear()
        except ValueError as error:
            self.fault.setText(str(error))
        self._ok.setEnabled(not self.fault.text())

    def chosen(self) -> Export[bytes]:
        subject, layout = self._subjects[self.kind.currentIndex()], Layout(QSize(960, 720))
        if isinstance(subject, Number):
            first, last = (numbers.typed(end.text()) for end in self.ends)
            sweep = Sweep.between(self._scene, subject.name, first, last)
            return animations.sweeping(self._scene, sweep, layout)
        return (animations.stepping if subject == "smo" else animations.turning)(
            self._scene, layout
        )
