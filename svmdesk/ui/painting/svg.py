"""An SVG file in which a crowd of marks takes a short line each. Qt would write a kilobyte."""

import re
import secrets
from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer, QPointF
from PySide6.QtGui import QPainter, QPen
from PySide6.QtSvg import QSvgGenerator

from svmdesk.base.arrays import Indices, Matrix


class SvgFile(QSvgGenerator):
    def __init__(self) -> None:
        super().__init__(QSvgGenerator.SvgVersion.Svg11)
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self.setOutputDevice(self._buffer)
        self._crowds: list[str] = []
        self._sign = secrets.token_hex()  # which no user's text holds

    def repeat(
        self,
        painter: QPainter,
        marks: Sequence[Callable[[QPainter], None]],
        which: Indices,
        pixels: Matrix,
    ) -> None:
        """Draw marks[which[k]] at pixels[k]. Until the end, a word keeps their place."""
        name = f"mark{len(self._crowds)}-"
        shapes = "".join(f'<g id="{name}{k}">{_shape(mark)}</g>' for k, mark in enumerate(marks))
        uses = [
            f'<use xlink:href="#{name}{k}" x="{x:.2f}" y="{y:.2f}"/>\n'
            for k, x, y in zip(which.tolist(), *pixels.T.tolist(), strict=True)
        ]
        painter.setPen(QPen())
        painter.drawText(QPointF(*pixels[0]), self._sign)
        self._crowds.append(f"<defs>{shapes}</defs>\n{''.join(uses)}")

    def text(self) -> str:
        """Once its painter has ended."""
        crowds, written = iter(self._crowds), bytes(self._buffer.data().data()).decode()
        return re.sub(f"<text[^<>]*>{self._sign}</text>", lambda _: next(crowds), written)


def _shape(mark: Callable[[QPainter], None]) -> str:
    with QPainter(svg := SvgFile()) as painter:
        mark(painter)
    return svg.text().partition("</defs>")[2].rpartition("</svg>")[0]
