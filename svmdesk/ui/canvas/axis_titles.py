"""What the axes measure, written outside the plot."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from svmdesk.text import printable, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import CENTRE
from svmdesk.ui.painting.drawing import put
from svmdesk.workspace.workspace import Workspace

BREADTH = 20  # of the strip for a title
TICKS = 22  # from the plot down to the strip


def _names(workspace: Workspace) -> tuple[Sequence[str], Sequence[str]]:
    """And their symbols. With one feature, f is on the vertical axis."""
    scene, placing = workspace.scene, workspace.placing
    if placing.is_overview:
        return (tr("first principal component"), tr("second principal component")), placing.symbols
    if placing.margin and scene.model.target is not None:
        return (tr("prediction"), scene.column_names[scene.model.target]), placing.symbols
    if placing.margin:
        return (tr("decision function"), tr("first component, with f taken out")), placing.symbols
    return (
        [*(scene.column_names[k] for k in scene.axes), ""],
        [*(tr(c.heading) for c in workspace.rows.columns if c.style.is_coordinate), "f"],
    )


def titles(workspace: Workspace) -> list[str]:
    named = zip(*_names(workspace), strict=False)
    return [f"{symbol}: {printable(name)}" if name else symbol for name, symbol in named][:2]


def draw(painter: QPainter, rect: QRectF, titles: list[str], left: float = 0) -> None:
    """`left` is where the chart begins."""
    painter.setFont(theme.font(15))
    painter.setPen(theme.current().ink)
    strips = (
        (rect.center().x(), rect.bottom() + TICKS + BREADTH / 2, 0, rect.width()),
        (left + BREADTH / 2 + 3, rect.center().y(), -90, rect.height()),
    )
    for title, (x, y, angle, length) in zip(titles, strips, strict=False):
        text = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, int(length))
        painter.save()
        painter.translate(x, y)
        painter.rotate(angle if len(text) > 3 else 0)  # a symbol alone stays upright
        put(painter, QRectF(-length / 2, -BREADTH / 2, length, BREADTH), CENTRE, text)
        painter.restore()
