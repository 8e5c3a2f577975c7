"""Every command of the window, as a table, and the menus that hold them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from svmdesk.document import edits
from svmdesk.document.presets import GENERATORS, PRESETS, Preset
from svmdesk.document.scene import Scene
from svmdesk.formats.exporting import EXPORTS
from svmdesk.svm.classes import LABELS
from svmdesk.text import numbers, tr
from svmdesk.ui.marks import class_icon
from svmdesk.ui.widgets import tooltip

if TYPE_CHECKING:
    from svmdesk.ui.window import Window

_STANDARD = QKeySequence.StandardKey


class Command(NamedTuple):
    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    short: str = ""  # on a button
    hint: str = ""


def _editing(window: "Window") -> Iterator[Command]:
    space = window.workspace

    def selected() -> int:
        return len(space.selection)

    def any_points() -> int:
        return len(space.scene.points)

    yield Command(
        "undo", tr("&Undo"), space.undo, (_STANDARD.Undo,), lambda: space.history.can_undo
    )
    yield Command(
        "redo", tr("&Redo"), space.redo, (_STANDARD.Redo, "Ctrl+Y"), lambda: space.history.can_redo
    )
    yield Command("copy", tr("&Copy Rows"), window.copy_rows, (_STANDARD.Copy,), any_points)
    yield Command(
        "select_all",
        tr("Select &All"),
        lambda: space.select(space.scene.points.ids),
        (_STANDARD.SelectAll,),
        any_points,
    )
    yield Command(
        "flip",
        tr("&Flip Label"),
        lambda: space.edit(lambda scene: edits.flip(scene, space.selection)),
        ("X",),
        selected,
    )
    yield Command(
        "delete",
        tr("&Delete"),
        lambda: space.edit(lambda scene: edits.remove(scene, space.selection)),
        (_STANDARD.Delete, "Backspace"),
        selected,
    )
    yield Command(
        "clear",
        tr("C&lear All Points"),
        lambda: space.edit(edits.clear),
        enabled=any_points,
        short=tr("Clear"),
    )
    yield Command(
        "swap",
        tr("S&wap the Classes"),
        lambda: space.edit(edits.swap_classes),
        (),
        lambda: any_points() and space.scene.binary is space.scene,
    )
    yield Command(
        "refit",
        tr("&Refit the Scaling"),
        lambda: space.edit(edits.standardize),
        enabled=lambda: space.scene.model.scaling,
    )
    yield Command(
        "regression",
        tr("Re&gression"),
        lambda: space.edit(lambda scene: edits.set_task(scene, not scene.model.is_regression)),
        checked=lambda: space.scene.model.is_regression,
    )
    yield Command(
        "probability",
        tr("&Probabilities"),
        lambda: space.edit(
            lambda scene: edits.set_model(scene, probability=not scene.model.probability)
        ),
        enabled=lambda: space.scene.binary is space.scene,
        checked=lambda: space.scene.model.probability,
    )
    yield Command("escape", "", window.escape, ("Esc",))


def _placing(window: "Window") -> Iterator[Command]:
    canvas = window.canvas

    def classifies() -> bool:
        return not window.workspace.scene.model.is_regression

    other = tr("Right-click or Shift+click places the other class.")
    for number, t in enumerate(LABELS, 1):
        text = tr("Place Points of Class {number}", number=number)
        text += f" ({numbers.label(t)})" if abs(t) == 1 else ""
        chosen = partial(lambda t: canvas.label == t, t)
        yield Command(
            f"class_{number}",
            text,
            partial(window.choose_label, t),
            (str(number),),
            classifies,
            chosen,
            str(number),
            other,
        )
    for name, text, key, hint in (
        ("point", tr("Point"), "P", tr("Click to place, drag to move, double-click to flip.")),
        ("brush", tr("Brush"), "B", tr("Drag to spray points.")),
        ("erase", tr("Erase"), "E", tr("Drag over points to remove them.")),
    ):
        chosen = partial(lambda name: canvas.tool is canvas.tools[name], name)
        yield Command(
            name, text, partial(canvas.choose_tool, name), (key,), None, chosen, hint=hint
        )
    yield Command(
        "snap",
        tr("&Snap to Grid"),
        lambda: canvas.set_snapping(not canvas.snaps),
        ("G",),
        checked=lambda: canvas.snaps,
        short=tr("Snap"),
    )


def _viewing(window: "Window") -> Iterator[Command]:
    canvas, space = window.canvas, window.workspace
    yield Command("fit", tr("&Fit to Points"), canvas.fit_to_points, ("F",), short=tr("Fit"))
    yield Command("zoom_in", tr("Zoom &In"), lambda: canvas.zoom(1.4), (_STANDARD.ZoomIn, "Ctrl+="))
    yield Command("zoom_out", tr("Zoom &Out"), lambda: canvas.zoom(1 / 1.4), (_STANDARD.ZoomOut,))
    yield Command(
        "equal_axes",
        tr("&Equal Axes"),
        lambda: space.look(equal_axes=not space.scene.view.equal_axes),
        checked=lambda: space.scene.view.equal_axes,
    )


_CLASSES = tuple(f"class_{k + 1}" for k in range(len(LABELS)))
_POINT_LABELS = ("label_number", "label_alpha", "label_xi")


def _teaching(window: "Window") -> Iterator[Command]:
    space = window.workspace

    def linear() -> bool:
        return space.scene.model.kernel.name == "linear"

    for name, text, key, enabled in (
        ("slack", tr("&Slack Segments"), "S", None),
        ("w_arrow", tr("The &w Arrow"), "W", linear),
        ("hulls", tr("&Convex Hulls"), "", None),
        ("logistic", tr("&Logistic Regression"), "", linear),
        ("probe", tr("P&robe the Terms of f"), "", None),
        ("label_number", tr("Label Points by Number"), "", None),
        ("label_alpha", tr("Label Points by α"), "", None),
        ("label_xi", tr("Label Points by ξ"), "", None),
        ("hide_answers", tr("&Hide Answers"), "H", None),
    ):
        toggle = partial(space.toggle, name, _POINT_LABELS if name in _POINT_LABELS else ())
        yield Command(
            name, text, toggle, (key,) if key else (), enabled, partial(space.shows, name)
        )
    yield Command(
        "pin",
        tr("Pin the &Boundary as a Ghost"),
        lambda: space.look(
            pinned=None
            if space.scene.view.pinned
            else Scene(
                (space.scene.binary or space.scene).points,
                replace(space.scene.model, probability=False),
            )
        ),
        ("K",),
        checked=lambda: space.scene.view.pinned,
    )
    yield Command("only_support", tr("Remove Points with α = 0"), window.keep_only_support)
    yield Command(
        "export_view",
        tr("Export the Open &View…"),
        lambda: window.exports.export_figure(of_view=True),
        enabled=lambda: window.dock.sheet,
    )
    yield Command(
        "copy_view",
        tr("Copy Image of the Open View"),
        lambda: window.exports.copy_image(of_view=True),
        enabled=lambda: window.dock.sheet,
    )


def _examples(window: "Window") -> Iterator[Command]:
    def load(preset: Preset) -> None:
        window.workspace.edit(lambda scene: edits.substitute(scene, preset.scene()))

    for name, preset in PRESETS.items():
        yield Command(f"preset_{name}", tr(preset.title), partial(load, preset))
    for name, generator in GENERATORS.items():
        text = tr("Generate {shape}…", shape=tr(generator.title))
        yield Command(f"generate_{name}", text, partial(window.generate, name))


def _files(window: "Window") -> Iterator[Command]:
    documents, exports, space = window.files, window.exports, window.workspace
    yield Command("new", tr("&New"), documents.new, (_STANDARD.New,))
    yield Command("open", tr("&Open…"), documents.browse, (_STANDARD.Open,))
    yield Command(
        "import", tr("&Import with Options…"), lambda: documents.browse(with_chooser=True)
    )
    yield Command("save", tr("&Save"), documents.save, (_STANDARD.Save,))
    yield Command("save_as", tr("Save &As…"), documents.save_as, (_STANDARD.SaveAs, "Ctrl+Shift+S"))
    yield Command("paste", tr("&Paste Data"), documents.paste, (_STANDARD.Paste,))
    yield Command("figure", tr("Export &Figure…"), exports.export_figure, ("Ctrl+E",))
    yield Command("copy_image", tr("Copy &Image"), exports.copy_image, ("Ctrl+Shift+C",))
    for suffix, export in EXPORTS.items():
        text = tr("Export {kind}…", kind=tr(export.title))
        yield Command(f"export{suffix}", text, partial(exports.export, suffix))
    yield Command(
        "next_scene",
        tr("&Next Scene"),
        lambda: space.turn_to(space.index + 1),
        ("PgDown",),
        lambda: space.index + 1 < len(space.scenes),
    )
    yield Command(
        "previous_scene",
        tr("&Previous Scene"),
        lambda: space.turn_to(space.index - 1),
        ("PgUp",),
        lambda: space.index > 0,
    )
    yield Command("quit", tr("&Quit"), window.close, (_STANDARD.Quit, "Ctrl+Q"))


EXAMPLES = (
    *(f"preset_{name}" for name in PRESETS),
    "",
    *(f"generate_{name}" for name in GENERATORS),
)


def _menus() -> dict[str, tuple[str, ...]]:
    """An empty name is a separator."""
    return {
        tr("&File"): (
            *(
                "new",
                "open",
                "recent",
                "import",
                "",
                "save",
                "save_as",
                "",
                "figure",
                "export_view",
            ),
            *(f"export{suffix}" for suffix in EXPORTS),
            *("", "quit"),
        ),
        tr("&Edit"): (
            *("undo", "redo", "", "copy", "copy_image", "copy_view", "paste", "select_all", ""),
            *("flip", "delete", "clear", ""),
            *("classes", "", "point", "brush", "erase", "snap"),
        ),
        tr("&Data"): (
            *EXAMPLES,
            "",
            "regression",
            "probability",
            "",
            "only_support",
            "swap",
            "refit",
        ),
        tr("&View"): (
            *("fit", "zoom_in", "zoom_out", "equal_axes", ""),
            *("slack", "w_arrow", "hulls", "logistic", "probe", "", *_POINT_LABELS, ""),
            *("pin", "hide_answers", "", "next_scene", "previous_scene"),
        ),
    }


def _key_sequences(command: Command) -> list[QKeySequence]:
    sequences: dict[str, QKeySequence] = {}  # a key that is given twice would never fire
    for key in command.keys:
        bound = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        sequences |= {sequence.toString(): sequence for sequence in bound}
    return list(sequences.values())


class Actions(dict[str, QAction]):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window = window
        tables = (_files, _editing, _placing, _viewing, _teaching, _examples)
        self._commands = [command for table in tables for command in table(window)]
        for command in self._commands:
            self[command.name] = self._action(command)
        recent = QMenu(tr("Open &Recent"), window)
        recent.aboutToShow.connect(lambda: window.files.fill_recent(recent))
        self["recent"] = recent.menuAction()
        for name, t in zip(_CLASSES, LABELS, strict=True):
            self[name].setIcon(class_icon(t))
        self["classes"] = self.menu(_CLASSES, tr("C&lass to Place")).menuAction()
        for exclusive in (_CLASSES, ("point", "brush", "erase")):
            group = QActionGroup(window)
            for name in exclusive:
                group.addAction(self[name])
        for title, names in _menus().items():
            window.menuBar().addMenu(self.menu(names, title))
        window.workspace.recorded.connect(self.refresh)
        window.workspace.pointed.connect(self.refresh)
        self.refresh()

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self._window, checkable=command.checked is not None)
        action.setShortcuts(_key_sequences(command))
        name, keys = (
            action.iconText(),
            action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
        )
        action.setToolTip(tooltip(f"{name} ({keys})\n{command.hint}".strip() if keys else name))
        action.setIconText(command.short)
        action.triggered.connect(lambda: self._run(command))
        self._window.addAction(action)
        return action

    def _run(self, command: Command) -> None:
        command.run()
        self.refresh()

    def menu(self, names: tuple[str, ...], title: str = "") -> QMenu:
        menu = QMenu(title, self._window)
        for name in names:
            if name:
                menu.addAction(self[name])
            else:
                menu.addSeparator()
        return menu

    def refresh(self) -> None:
        for name, t in zip(_CLASSES, (1.0, -1.0), strict=False):
            self[name].setIconText(self._window.workspace.scene.symbol(t))
        for command in self._commands:
            if command.enabled:
                self[command.name].setEnabled(bool(command.enabled()))
            if command.checked:
                self[command.name].setChecked(bool(command.checked()))
