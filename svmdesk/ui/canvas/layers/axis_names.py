"""What the axes measure, written at their far ends."""

from PySide6.QtCore import Qt

from svmdesk.text import printable, tr
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import put

_FLAG = Qt.AlignmentFlag


def draw(stage: Stage) -> None:
    painter, area = stage.painter, stage.projection.rect.adjusted(7, 3, -7, -3)
    painter.setFont(theme.font(15))
    painter.setPen(theme.current().muted)
    corners = (_FLAG.AlignRight | _FLAG.AlignBottom, _FLAG.AlignLeft | _FLAG.AlignTop)
    for name, symbol, corner in zip(
        [*(stage.scene.column_names[k] for k in stage.scene.axes), ""],
        [*(tr(c.heading) for c in stage.rows.columns if c.style.is_coordinate), "f"],
        corners,
        strict=False,  # with one feature, f is on the vertical axis
    ):
        text = painter.fontMetrics().elidedText(
            f"{symbol}: {printable(name)}" if name else symbol, Qt.TextElideMode.ElideRight, 320
        )
        put(painter, area, corner, text)
