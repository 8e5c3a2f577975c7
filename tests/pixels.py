"""Reads what a window has drawn, and works out with scikit-learn what it should have drawn.

A place is a row (x, y) in the pixels of one plot: the canvas, or the open view.
"""

from typing import NamedTuple
from unittest import mock

import numpy as np
import pytest
from contourpy import contour_generator
from oracles import numbers_in
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter
from scipy.spatial import KDTree
from sklearn.svm import SVC

from svmdesk import RBF, Linear, Polynomial
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Line, Scene
from svmdesk.tasks.catalogue import configured
from svmdesk.ui.look import theme

# Far enough apart for no two marks to touch. With the linear kernel and this C there are idle
# points, free and bound support vectors and an error, and the boundary is a diagonal.
X = np.array(
    [
        *[(0.6, 2.0), (3.0, 1.2), (2.2, 2.9), (4.0, -0.5), (1.7, -0.4), (-1.6, -0.2)],
        *[(-1.1, -1.7), (-3.2, -0.6), (-2.6, -2.4), (-3.0, 1.5), (0.9, -2.5), (-0.7, 0.6)],
    ]
)
T = np.repeat([1.0, -1.0], 6)
C = 0.7
QUADRATIC = {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 0}


def scene_of(X=X, t=T, C=C, kernel="linear", gamma=None, degree=None, coef0=None, **more):
    """The kernel is given as to scikit-learn. C = inf is the hard margin; an ε means regression."""
    make = {
        "linear": Linear,
        "rbf": lambda: RBF(gamma),
        "poly": lambda: Polynomial(degree, gamma, coef0),
    }
    epsilon, line = more.pop("epsilon", None), more.pop("line", None)
    model = Model(make[kernel](), **({"hard": True} if np.isinf(C) else {"C": C}))
    options = {} if epsilon is None else {"task": "regression", "epsilon": epsilon}
    options["probability"] = more.pop("probability", False)
    test = Points.of(*more.pop("test", ()))
    scene = Scene(Points.of(X, t), model, test_points=test, line=line and Line(*line), **more)
    return configured(scene, **options)


class Reference:
    """SVC's solution. It takes the same arguments as `scene_of`."""

    def __init__(self, X=X, t=T, C=C, kernel="linear", **settings):
        svc = SVC(C=min(C, 1e6), kernel=kernel, tol=1e-8, **settings).fit(X, t)
        self.f, self.b = svc.decision_function, svc.intercept_[0]
        self.alpha = np.zeros(len(t))
        self.alpha[svc.support_] = np.abs(svc.dual_coef_[0])
        self.is_bound = self.alpha > C * (1 - 1e-6)
        self.is_free = (self.alpha > 0) & ~self.is_bound
        self.score = t * self.f(X)
        self.xi = np.where(self.is_bound, np.maximum(0, 1 - self.score), 0)
        self.w = svc.coef_[0] if kernel == "linear" else None
        self.norm_squared = (self.alpha * t) @ (self.f(X) - self.b)
        self.width = 2 / np.sqrt(self.norm_squared)
        self.objective = self.alpha.sum() - self.norm_squared / 2


def switch(app, command):
    app.window.commands[command].trigger()
    app.settle()


def rgb(colour):
    return np.array(colour.getRgb()[:3], float)


def mixed(under, over, share):
    """The colours that `over` gives with each opacity."""
    return rgb(under) + np.multiply.outer(share, rgb(over) - rgb(under))


def as_written(values):
    """Equal to numbers that have been rounded for the reader."""
    return pytest.approx(np.ravel(values).tolist(), rel=1e-3, abs=1.1e-3)


def pixels_of(chart, points):
    return chart.projection.to_pixels(np.array(points, float).reshape(-1, 2))


def graph(chart, x, y):
    """The part of a graph that lies within a chart."""
    return inside(chart, pixels_of(chart, np.column_stack(np.broadcast_arrays(x, y))))


def inside(chart, places, border=3):
    left, top, right, bottom = chart.projection.rect.getCoords()
    low, high = np.array([left, top]) + border, np.array([right, bottom]) - border
    return places[((places > low) & (places < high)).all(axis=1)]


def lattice(chart, count=60):
    """Points of the plane that cover a chart."""
    across, up = (np.linspace(*ends, count + 4)[2:-2] for ends in chart.projection.extent)
    return np.dstack(np.meshgrid(across, up)).reshape(-1, 2)


def contour(f, level, window):
    """Points of the plane where f = level, in order along the curve."""
    x1, x2 = (np.linspace(*ends, 150) for ends in window)
    values = f(np.dstack(np.meshgrid(x1, x2)).reshape(-1, 2)).reshape(150, 150)
    return np.concatenate(contour_generator(x1, x2, values).lines(level))


def level_curve(chart, f, level=0):
    return inside(chart, pixels_of(chart, contour(f, level, chart.projection.extent)), 8)


def between(start, end, count=40):
    return np.linspace(start, end, count)


def normals(path):
    along = np.gradient(path, axis=0)
    return along[:, ::-1] * [1, -1] / np.linalg.norm(along, axis=1, keepdims=True).clip(1e-9)


def distance(places, others):
    """From each place to the nearest of the others."""
    return KDTree(np.reshape(others, (-1, 2))).query(places)[0]


def stand_alone(places, reach):
    """Which marks no other overlaps."""
    return KDTree(places).query(places, 2)[0][:, 1] > reach


class Text(NamedTuple):
    text: str
    box: QRectF
    colour: QColor

    @property
    def centre(self):
        return np.array(self.box.center().toTuple())

    @property
    def numbers(self):
        return numbers_in(self.text)


class Shot:
    """One plot as the window shows it now: its pixels, and the texts that were written on it."""

    def __init__(self, app, plot=None):
        plot = plot or app.canvas
        self._viewport, self._magnification, self.texts = plot.viewport(), plot.magnification, []
        real = QPainter.drawText

        def spy(painter, *arguments):
            if painter.device() is self._viewport and arguments[-1]:
                self._record(painter, *arguments)
            return real(painter, *arguments)

        app.window.grab()  # which lays out whatever was waiting for a first painting
        with mock.patch.object(QPainter, "drawText", spy):
            image = app.window.grab().toImage()
        ratio, size = image.devicePixelRatio(), self._viewport.size()
        corner = app.within(self._viewport, QPoint(0, 0))
        image = image.copy(*(round(ratio * v) for v in (*corner.toTuple(), *size.toTuple())))
        image = image.convertToFormat(QImage.Format.Format_RGBX8888)
        data = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
        self.image, self._scale = data[:, :, :3].astype(np.float32), ratio * plot.magnification
        self.width, self.height = np.array(size.toTuple()) / plot.magnification
        self._inks = {}

    def _record(self, painter, where, *rest):
        if isinstance(where, QPointF):
            box = QFontMetricsF(painter.font()).boundingRect(rest[-1]).translated(where)
        else:
            box = painter.boundingRect(QRectF(where), *rest)
        box = painter.worldTransform().mapRect(box)
        box = QRectF(box.topLeft() / self._magnification, box.size() / self._magnification)
        self.texts.append(Text(rest[-1].replace("\u00a0", " "), box, painter.pen().color()))

    # Pixels

    def _indices(self, places):
        x, y = np.moveaxis(np.floor(np.asarray(places) * self._scale).astype(int), -1, 0)
        return y.clip(0, self.image.shape[0] - 1), x.clip(0, self.image.shape[1] - 1)

    def colours(self, places):
        return self.image[self._indices(places)]

    def ground(self, places):
        """The colour round each place, disregarding the grid's hairlines."""
        near = np.array([(-2, -1), (-1, 2), (0, 0), (1, -2), (2, 1)])
        return np.median(self.colours(np.asarray(places)[:, None] + near), axis=1)

    def places(self, mask):
        return (np.argwhere(mask)[:, ::-1] + 0.5) / self._scale

    def ink(self, colour, cover=0.55):
        """The places of this colour, or of its antialiased edge down to this much cover."""
        if (key := (colour.rgb(), cover)) not in self._inks:
            paper = rgb(theme.current().paper).astype(np.float32)
            full, seen = paper - rgb(colour).astype(np.float32), paper - self.image
            share = seen @ full / (full @ full)
            mask = (share >= cover) & (share < 1.15)
            mask[mask] = np.linalg.norm(seen[mask] - share[mask, None] * full, axis=1) < 32
            self._inks[key] = self.places(mask)
        return self._inks[key]

    def filled(self, colour):
        """The places of just this colour, which the coloured fringes of text never have."""
        return self.places((self.image == rgb(colour)).all(axis=2))

    def has(self, colour, places, reach=1.2, cover=0.55):
        return distance(places, self.ink(colour, cover)) <= reach

    def changes(self, before):
        return self.places(np.abs(self.image - before.image).max(axis=2) > 12)

    def clear(self, places, marks=(), reach=20):
        """Which places are hidden by no text, and by none of these marks."""
        is_clear = distance(places, marks) > reach
        for text in self.texts:
            half = np.array(text.box.size().toTuple()) / 2 + [8, 4]
            is_clear &= (np.abs(places - text.centre) > half).any(axis=1)
        return is_clear

    def stroke(self, colour, path, marks=(), cover=0.55):
        """How a path is drawn, judged away from the marks: only ink on the path itself counts."""
        keep = self.clear(path, marks)
        path, aside = path[keep], 4.5 * normals(path)[keep]
        assert len(path) >= 8, "too little of the path can be seen"
        on, *beside = (self.has(colour, path + k * aside, 1, cover).mean() for k in (0, 1, -1))
        if max(beside) > 0.25:
            return "astray"
        return "solid" if on > 0.9 else "dashed" if on > 0.4 else "absent"

    def rings(self, colour, centres, radius, cover=0.4):
        """How a ring of about this radius is drawn round each centre."""
        turn = np.linspace(0, 2 * np.pi, 96, endpoint=False)
        spokes = np.multiply.outer(radius + np.linspace(-2, 2, 9), np.exp(1j * turn))
        places = np.asarray(centres)[:, None, None] + np.stack([spokes.real, spokes.imag], axis=-1)
        shares = self.has(colour, places, 0.6, cover).any(axis=1).mean(axis=1)
        return ["solid" if s > 0.88 else "dashed" if s > 0.45 else "absent" for s in shares]

    def markers(self, centres, t):
        """Whether each centre is the middle of a marker in its class's colour."""
        core = np.array([(0, 0), (3, 0), (-3, 0), (0, 3), (0, -3)])
        wanted = np.array([rgb(theme.current().of_class(label)) for label in t])
        seen = self.colours(np.asarray(centres)[:, None] + core)
        return (np.abs(seen - wanted[:, None]) < 30).all(axis=(1, 2))

    def crosses(self, centres, arm=9):
        """Whether there is an error's cross behind each centre."""
        tips = arm * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
        return self.has(theme.current().bad, centres[:, None] + tips, 1.6).all(axis=1)

    # Texts

    def shows(self, text):
        """Whether a text has left ink where it was written."""
        (top, bottom), (left, right) = self._indices(np.reshape(text.box.getCoords(), (2, 2)))
        off = np.linalg.norm(self.image[top:bottom, left:right] - rgb(text.colour), axis=2)
        return off.size > 0 and off.min() < 0.7 * off.max()

    def written(self, start):
        """The one text that is this, or else the one that starts so."""
        found = [text for text in self.texts if text.text == start]
        found = found or [text for text in self.texts if text.text.startswith(start)]
        assert len(found) == 1, f"{start!r} among {[text.text for text in self.texts]}"
        assert self.shows(found[0])
        return found[0]

    def nearest(self, place, reach):
        """The text whose middle is nearest to a place."""
        found = min(self.texts, key=lambda text: np.linalg.norm(text.centre - place))
        assert np.linalg.norm(found.centre - place) <= reach and self.shows(found)
        return found

    def after(self, first):
        """The texts on the same line to the right, in order."""
        found = [
            text
            for text in self.texts
            if text.box.left() > first.box.left() and abs(text.centre[1] - first.centre[1]) < 7
        ]
        assert all(map(self.shows, found))
        return sorted(found, key=lambda text: text.box.left())
