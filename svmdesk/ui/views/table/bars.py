"""The linear kernel's w, as a bar for each feature."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from svmdesk.readout.coefficients import in_model_terms, in_user_units, input_names
from svmdesk.text import numbers, tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import LEFT, RIGHT
from svmdesk.ui.painting.drawing import put, write
from svmdesk.ui.views.charting import below, columns
from svmdesk.ui.views.sheet import Sheet

_LINE, _HEAD, _FOOT = 16, 24, 40  # heights; the first is the least


class Bars(Sheet):
    name = "bars"

    def obstacle(self) -> str:
        return super().obstacle() or (
            "" if self.workspace.extra(self.name) else tr("Not solved yet.")
        )

    def paint(self, painter: QPainter, area: QRectF) -> None:
        scene, fit = self.workspace.extra(self.name)
        if not (own := in_model_terms(scene, fit)):
            return
        colours, names, theirs = theme.current(), input_names(scene), in_user_units(scene, fit)
        body = area.adjusted(0, _HEAD, 0, -_FOOT)
        room = max(1, int(body.height() / _LINE))
        # In the table's order, so that bars keep their lines while a slider moves.
        shown = np.sort(np.argsort(-np.abs(own.w), kind="stable")[:room])
        height, longest = min(34.0, body.height() / len(shown)), np.abs(own.w).max() or 1.0
        titles, bars, *cells = columns(body, 2.3, 2, *[1.15] * (2 if theirs else 1), gap=6)
        headings = (tr("z-scores"), tr("your units")) if theirs else ("w",)
        for cell, heading in zip(cells, headings, strict=True):
            top = QRectF(cell.left(), area.top(), cell.width(), _HEAD)
            write(painter, top, heading, 13, colours.muted, align=RIGHT, wrap=False)
        write(painter, area, tr("w by feature"), 14, bold=True)
        painter.setFont(theme.font(13 if height < 24 else 15))
        painter.setPen(colours.ink)
        middle = bars.center().x()
        sides = self.workspace.scene.sided(np.where(own.w < 0, -1.0, 1.0))
        for line, k in enumerate(shown):
            y, reach = body.top() + line * height, own.w[k] / longest * bars.width() / 2
            bar = QRectF(middle, y + 0.15 * height, reach, 0.7 * height).normalized()
            painter.fillRect(bar, colours.of_class(sides[k]))
            name = painter.fontMetrics().elidedText(
                names[k], Qt.TextElideMode.ElideMiddle, int(titles.width())
            )
            put(painter, QRectF(titles.left(), y, titles.width(), height), LEFT, name)
            for cell, each in zip(cells, filter(None, (own, theirs)), strict=True):
                place = QRectF(cell.left(), y, cell.width(), height)
                put(painter, place, RIGHT, numbers.figure(each.w[k]))
        painter.fillRect(QRectF(middle, body.top(), 1, height * len(shown)), colours.muted)
        parts = []
        if len(shown) < len(names):
            parts.append(tr("The {shown} largest of {n:,}.", shown=len(shown), n=len(names)))
        if not scene.model.scaling:
            parts.append(tr("Bars compare only if the features share a scale: see Standardize."))
        write(painter, below(area, body.bottom() + 4), " ".join(parts), 13, colours.muted)
