"""What the axes measure, written at their far ends."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

from svmdesk.text import printable, tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import put

_FLAG = Qt.AlignmentFlag


def _names(stage: Stage) -> tuple[Sequence[str], Sequence[str]]:
    """And their symbols. With one feature, f is on the vertical axis."""
    scene, placing = stage.scene, stage.placing
    if placing.is_overview:
        return (tr("first principal component"), tr("second principal component")), placing.symbols
    if placing.margin and scene.model.target is not None:
        return (tr("prediction"), scene.column_names[scene.model.target]), placing.symbols
    if placing.margin:
        return (tr("decision function"), tr("first component, with f taken out")), placing.symbols
    return (
        [*(scene.column_names[k] for k in scene.axes), ""],
        [*(tr(c.heading) for c in stage.rows.columns if c.style.is_coordinate), "f"],
    )


def draw(stage: Stage) -> None:
    painter, area = stage.painter, stage.projection.rect.adjusted(7, 3, -7, -3)
    painter.setFont(theme.font(15))
    painter.setPen(theme.current().muted)
    corners = (_FLAG.AlignRight | _FLAG.AlignBottom, _FLAG.AlignLeft | _FLAG.AlignTop)
    for name, symbol, corner in zip(*_names(stage), corners, strict=False):
        text = painter.fontMetrics().elidedText(
            f"{symbol}: {printable(name)}" if name else symbol, Qt.TextElideMode.ElideRight, 320
        )
        put(painter, area, corner, text)
