"""The worked solution of a small scene."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from svmdesk.teaching import worked
from svmdesk.text import tr
from svmdesk.ui.look import theme
from svmdesk.ui.look.widgets import button, label
from svmdesk.ui.views.sheet import Sheet

_CAPTIONS = 175  # pixels


class WorkedView(Sheet):
    name = "worked"

    def obstacle(self) -> str:
        return super().obstacle() or (
            ""
            if self.workspace.extra(self.name)
            else tr(
                "A worked solution needs an exactly solved scene of at most {points} points "
                "and {support} support vectors.",
                points=worked.MOST_POINTS,
                support=worked.MOST_SUPPORT,
            )
        )

    def controls(self) -> list[QWidget]:
        def follow() -> None:
            solution = self.workspace.extra(self.name)
            self.copy.setEnabled(solution is not None)
            exact = tr("The fractions are exact: they were checked in rational arithmetic.")
            rounded = tr("The decimals are rounded.")
            remark.setText("" if not solution else exact if solution.is_exact else rounded)

        def copy() -> None:
            QApplication.clipboard().setText(worked.as_latex(self.workspace.extra(self.name)))

        self.copy, remark = button(tr("Copy as LaTeX"), copy), label()
        self.followed.connect(follow)
        return [self.copy, remark]

    def paint(self, painter: QPainter, area: QRectF) -> None:
        lines, colours = self.workspace.extra(self.name).lines, theme.current()
        for size in range(19, 8, -1):  # the largest at which it all fits
            metrics, y, placed, captions = (
                QFontMetricsF(theme.font(size)),
                area.top() + size,
                [],
                [],
            )
            for caption, parts in lines:
                captions.append((QPointF(area.left(), y), caption))
                x = area.left() + _CAPTIONS
                for part in parts:
                    width = metrics.horizontalAdvance(part + ("   " if part[-1] in ",;" else " "))
                    if x + width > area.right() and x > area.left() + _CAPTIONS:
                        x, y = area.left() + _CAPTIONS + 20, y + 1.3 * size
                    placed.append((QPointF(x, y), part))
                    x += width
                y += 2 * size
            if y - 1.7 * size <= area.bottom():
                break
        for texts, font, colour in (
            (captions, theme.font(14, bold=True), colours.muted),
            (placed, theme.font(size), colours.ink),
        ):
            painter.setFont(font)
            painter.setPen(colour)
            for position, text in texts:
                painter.drawText(position, text)
