"""The sheet of shortcuts and the About box. Neither is modal."""

import platform
import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib.metadata import distributions
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from svmdesk import __version__
from svmdesk.text import tr
from svmdesk.ui.look import theme

LIBRARIES = {
    "PySide6-Essentials": "LGPL-3.0",
    "pyqtgraph": "MIT",
    "numpy": "BSD-3-Clause",
    "numba": "BSD-2-Clause",
    "llvmlite": "BSD-2-Clause; LLVM: Apache-2.0 WITH LLVM-exception",
    "contourpy": "BSD-3-Clause",
    "scikit-learn": "BSD-3-Clause",
    "scipy": "BSD-3-Clause",
    "clarabel": "Apache-2.0",
    "ziamath": "MIT; STIX Two Math: OFL-1.1",
    "platformdirs": "MIT",
    "msgspec": "BSD-3-Clause",
    "h5py": "BSD-3-Clause",
    "chardet": "0BSD",
    "python-calamine": "MIT",
}


def plain_name(action: QAction) -> str:
    """Without its mnemonic."""
    return re.sub(r"\(&.\)|&|…", "", action.text())


def _table(rows: Iterable[Sequence[str]]) -> str:
    lines = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
    return f"<table cellspacing=0 cellpadding=4><tr>{'</tr><tr>'.join(lines)}</tr></table>"


def _show(title: str, html: str, parent: QWidget) -> QDialog:
    dialog, page = QDialog(parent), QTextBrowser()
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    page.setAccessibleName(title)
    page.setHtml(html)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.close)
    layout = QVBoxLayout(dialog)
    layout.addWidget(page)
    layout.addWidget(buttons)
    dialog.resize(min(theme.scaled(700), parent.width()), min(theme.scaled(620), parent.height()))
    dialog.show()
    return dialog


def show_shortcuts(actions: Iterable[QAction], parent: QWidget) -> QDialog:
    gestures = (
        (tr("Click"), tr("Place a point, or select one")),
        (tr("Right-click, Shift+click"), tr("Place a point of the other class")),
        (tr("Drag"), tr("Move a point, or pan")),
        (tr("Double-click"), tr("Flip a point's label")),
        (tr("Ctrl+click, Ctrl+drag"), tr("Extend the selection")),
        (tr("Wheel, pinch"), tr("Zoom")),
        (tr("Arrow keys"), tr("Move the selection, or pan. With Shift, ten times as far")),
        (tr("Page Down, Right, Space"), tr("When presenting: the answer, and then the next scene")),
        (tr("B, full stop"), tr("When presenting: blank the screen")),
        ("Esc", tr("Leave the drag, the selection, stepping, and then presenting")),
    )
    native = QKeySequence.SequenceFormat.NativeText
    keys = (
        (action.shortcut().toString(native), plain_name(action))
        for action in actions
        if action.text()
    )
    return _show(tr("Shortcuts"), _table([*gestures, *(row for row in keys if row[0])]), parent)


def show_about(parent: QWidget) -> QDialog:
    paragraphs = (
        tr("A desktop trainer for support vector machines."),
        tr("The Japanese text and the lessons were written by a language model."),
        tr("The Iris example is Fisher's data of 1936, as scikit-learn ships it."),
        tr(
            "It runs on Python {version} and these libraries, each under its own licence. Qt is "
            "linked dynamically and may be replaced.",
            version=platform.python_version(),
        ),
    )
    text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    table = _table(
        (name, each.version, licence)
        for name, licence in LIBRARIES.items()
        for each in islice(distributions(name=name), 1)
    )
    return _show(tr("About svmdesk"), f"<h2>svmdesk {__version__}</h2>{text}{table}", parent)
