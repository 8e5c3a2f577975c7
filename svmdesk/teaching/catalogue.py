"""Every view and overlay, declared once. Tabs, menus, keys, `--view` and the worker follow.

A view's painter is a `Sheet` in `ui/views/`, and an overlay's is a `draw` in `ui/canvas/layers/`.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, NamedTuple

from svmdesk.document.outlook import Detail
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field, Surface, Viewport, field_of
from svmdesk.svm.options import PENALTY, Switch
from svmdesk.tasks.catalogue import task_of
from svmdesk.tasks.classification.two_classes import PROBABILITY
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.compare.panels import panels_of
from svmdesk.teaching.gram import gram_of
from svmdesk.teaching.hulls import hulls_and_gap
from svmdesk.teaching.lift import lift_of, lifts_into_map
from svmdesk.teaching.logistic import logistic_surface
from svmdesk.teaching.roc import roc_of
from svmdesk.text import mark, tr


class Request(NamedTuple):
    outcome: Outcome  # its scene has the present outlook
    viewport: Viewport | None
    exact: bool  # the hand has come to rest
    focus: tuple[int, ...]  # selected ids
    rival: Surface | None

    @property
    def part(self) -> Outcome:
        """The two-class problem in view, or else the whole."""
        return self.outcome.binary or self.outcome

    def field(self, surface: Surface | None) -> Generator[None, None, Field | None]:
        return field_of(surface, self.viewport, self.exact)


@dataclass(frozen=True)
class Declaration:
    name: str
    title: str
    obstacle: Callable[[Scene], str] = lambda scene: ""  # why it does not apply, if it does not
    compute: Callable[[Request], Any] | None = None  # its `extra`; a generator if it is slow
    key: str = ""
    painter: str = ""  # the module's name, if it is not `name`


@dataclass(frozen=True)
class View(Declaration):
    tab: str = "margin"
    figure_size: tuple[int, int] = (1200, 270)
    is_tall: bool = False  # it sits beside the canvas, in the table's place
    fills_window: bool = False  # it is not about the document, which is put out of sight and reach
    follows_selection: bool = False
    replaces_canvas: bool = False  # it has the canvas's room and the table's, and the tools
    hides_solution: bool = False  # until it is revealed
    switch: Switch | None = None  # an option without which it has nothing to show
    is_offered: Callable[[Scene], object] = lambda scene: True  # among the tabs


@dataclass(frozen=True)
class Overlay(Declaration):
    is_behind_points: bool = False
    group: str = ""  # of which at most one is on


def _two_classes(scene: Scene) -> str:
    return "" if scene.binary else task_of(scene).why_not_two_classes


def _in_plane(scene: Scene) -> str:
    if scene.plane_shows_model or _two_classes(scene):
        return _two_classes(scene)
    return tr("This needs a model that is trained on just the two columns on the axes.")


def _at_a_point(scene: Scene) -> str:
    if scene.places_are_inputs or _two_classes(scene):
        return _two_classes(scene)
    return tr("The probe needs the slice, where a place is one point.")


def _unmapped(scene: Scene) -> str:
    if scene.plane_is_input_space or _in_plane(scene):
        return _in_plane(scene)
    return tr("This needs two features and no feature map, so that w lies in the plane.")


def _liftable(scene: Scene) -> str:
    if scene.is_on_a_line and not lifts_into_map(scene.model):
        return tr("To lift one feature, use the linear kernel and a map such as x1, x1^2.")
    return _in_plane(scene)


def _linear(scene: Scene) -> str:
    return _unmapped(scene) or (
        "" if scene.model.kernel.is_linear else tr("This needs the linear kernel.")
    )


def _by_C(scene: Scene) -> str:
    has_C = PENALTY in task_of(scene).options
    return _two_classes(scene) or (
        "" if has_C else tr("This is about C. Choose C-SVC as the model.")
    )


def _linear_by_C(scene: Scene) -> str:
    return _by_C(scene) or _linear(scene)


def _has_formulas(scene: Scene) -> str:
    task = task_of(scene.binary or scene)
    return "" if task.templates() else task.why_not_two_classes


def _has_losses(scene: Scene) -> str:
    task = task_of(scene.binary or scene)
    return "" if task.losses(scene) else task.why_not_two_classes


def _by_hand(scene: Scene) -> str:
    if (count := len(scene.model.features)) > 4:
        return tr("{n:,} features are too many to work by hand. Train on four or fewer.", n=count)
    return _by_C(scene)


def _has_more_columns(scene: Scene) -> str:
    return "" if scene.has_more_columns else tr("This needs more than two columns.")


def _has_w(scene: Scene) -> str:
    if not scene.model.kernel.is_linear:
        return tr("This needs the linear kernel.")
    return _has_more_columns(scene) or (_two_classes(scene) if scene.model.uses_labels else "")


def _has_pictures(scene: Scene) -> str:
    return "" if scene.picture else tr("This needs points that are pictures, such as the digits.")


TABS = {
    "margin": mark("Margin"),
    "kernel": mark("Kernel"),
    "evaluate": mark("Evaluate"),
    "tune": mark("Tune"),
    "solver": mark("Solver"),
    "compare": mark("Compare"),
    "practice": mark("Practice"),
    "table": mark("Features"),
}
_VIEWS = (
    View(
        "formulas",
        mark("Formulas"),
        _has_formulas,
        lambda asked: asked.part.formula_values(),
        figure_size=(1200, 300),
    ),
    View("worked", mark("Worked"), _by_hand, figure_size=(1200, 1300), is_tall=True),
    View("loss", mark("Loss"), _has_losses),
    View(
        "line",
        mark("Your line"),
        _linear_by_C,
        painter="own_line",
        figure_size=(500, 400),
        is_tall=True,
        hides_solution=True,
    ),
    View(
        "lift",
        mark("3-D lift"),
        _liftable,
        lambda asked: lift_of(asked.part),
        figure_size=(620, 560),
        is_tall=True,
        tab="kernel",
    ),
    View(
        "gram",
        mark("Gram"),
        compute=lambda asked: gram_of(asked.part.scene),
        figure_size=(620, 500),
        is_tall=True,
        follows_selection=True,
        tab="kernel",
    ),
    View(
        "test",
        mark("Test points"),
        painter="test_points",
        figure_size=(520, 380),
        is_tall=True,
        tab="evaluate",
    ),
    View("probability", mark("Probability"), _two_classes, switch=PROBABILITY, tab="evaluate"),
    View(
        "roc",
        mark("ROC"),
        _two_classes,
        lambda asked: roc_of(asked.part, asked.field),
        figure_size=(520, 560),
        is_tall=True,
        tab="evaluate",
    ),
    View("tune", mark("Grid"), figure_size=(620, 500), is_tall=True, tab="tune"),
    View("curves", mark("Error curves"), figure_size=(620, 500), is_tall=True, tab="tune"),
    View("path", mark("Path of C"), _by_C, tab="tune"),
    View("smo", mark("SMO"), _by_C, tab="solver"),
    View("by_hand", mark("By hand"), _by_C, figure_size=(1200, 300), tab="solver"),
    View("race", mark("Race"), _by_C, figure_size=(1200, 330), tab="solver"),
    View(
        "compare",
        mark("Panels"),
        compute=lambda asked: panels_of(
            asked.outcome.scene, asked.viewport, asked.exact, asked.outcome
        ),
        figure_size=(1200, 800),
        replaces_canvas=True,
        tab="compare",
    ),
    View(
        "pairs",
        mark("Pairs"),
        _has_more_columns,
        painter="table.pairs",
        figure_size=(620, 620),
        is_tall=True,
        tab="table",
        is_offered=lambda scene: scene.has_more_columns,
    ),
    View(
        "bars",
        mark("w by feature"),
        _has_w,
        lambda asked: (asked.part.scene, asked.part.fit),
        painter="table.bars",
        figure_size=(560, 620),
        is_tall=True,
        tab="table",
        is_offered=lambda scene: scene.has_more_columns,
    ),
    View(
        "pictures",
        mark("Pictures"),
        _has_pictures,
        painter="table.pictures",
        figure_size=(1200, 180),
        tab="table",
        is_offered=lambda scene: scene.picture,
    ),
    View(
        "practice",
        mark("Exercises"),
        figure_size=(760, 560),
        is_tall=True,
        fills_window=True,
        tab="practice",
    ),
)
_OVERLAYS = (
    Overlay("slack", mark("&Slack Segments"), key="S", is_behind_points=True),
    Overlay("w_arrow", mark("The &w Arrow"), _linear, key="W"),
    Overlay(
        "hulls",
        mark("&Convex Hulls"),
        _unmapped,
        lambda asked: hulls_and_gap(asked.part.scene),
        is_behind_points=True,
    ),
    Overlay(
        "logistic",
        mark("&Logistic Regression"),
        _linear_by_C,
        lambda asked: asked.field(logistic_surface(asked.part.scene)),
    ),
    Overlay("probe", mark("P&robe the Terms of f"), _at_a_point, is_behind_points=True),
    Overlay(
        "label_number",
        mark("Label Points by Number"),
        painter="point_labels",
        group="labels",
        is_behind_points=True,
    ),
    Overlay(
        "label_alpha",
        mark("Label Points by α"),
        painter="point_labels",
        group="labels",
        is_behind_points=True,
    ),
    Overlay(
        "label_xi",
        mark("Label Points by ξ"),
        painter="point_labels",
        group="labels",
        is_behind_points=True,
    ),
)
DETAILS: dict[Detail, str] = {
    "rings": mark("&Rings on Support Vectors"),
    "crosses": mark("&Crosses on Errors"),
    "tint": mark("&Tint"),
    "margins": mark("&Margins"),
    "grid": mark("&Grid Lines"),
    "width": mark("&Width Arrow"),
}
VIEWS = {view.name: view for view in _VIEWS}
OVERLAYS = {overlay.name: overlay for overlay in _OVERLAYS}


def replaces_canvas(view: str) -> bool:
    return view in VIEWS and VIEWS[view].replaces_canvas
