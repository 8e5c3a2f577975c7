"""A scene: points, the model to train on them, and how they are looked at."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.document.annotations import Annotation
from svmdesk.document.class_weights import BALANCED, CLASS_WEIGHT, weights_of
from svmdesk.document.model import MULTICLASS, Embedding, Model, Scaling
from svmdesk.document.outlook import Extent, Outlook, Pair, Presenting
from svmdesk.document.points import Points
from svmdesk.svm import classes
from svmdesk.text import mark, numbers, printable, tr

_NO_POINTS = Points.of()


class Line(NamedTuple):
    """A student's own boundary, through two points in the user's units."""

    start: Pair
    end: Pair
    reach: float  # to the +1 margin, in the model's units; positive to the left of start → end


class Origin(NamedTuple):
    """What generated a scene's points."""

    generator: str
    noise: float
    ratio: float = 1.0  # points of −1 for each of +1


class Comparison(NamedTuple):
    """What the panels of the Compare view differ in, and each one's value as it is typed."""

    setting: str
    values: tuple[str, ...]


@lru_cache(maxsize=8)
def _part(points: Points, problem: Pair, class_weight: str) -> Points:
    """Remembered, because points are told apart by identity."""
    rows, t = classes.part_for(points.t, problem)
    return replace(replace(points, weights=weights_of(points, class_weight)).only(rows), t=t)


@dataclass(frozen=True, eq=False)
class Scene:
    """All but its `outlook` is work: a change can be undone, and marks the document modified."""

    points: Points = field(default_factory=Points.of)
    model: Model = field(default_factory=Model)
    title: str = ""
    notes: str = ""
    class_names: tuple[str, ...] = ("", "")  # in the order of LABELS; empty where there is none
    column_names: tuple[str, ...] = ("", "")  # one for each, if only an empty one
    outlook: Outlook = field(default_factory=Outlook)
    test_points: Points = _NO_POINTS  # never trained on
    origin: Origin | None = None
    answer: str = ""  # to the question in the notes; shown on request
    held_out: int = 0  # how many of the test points, the last ones, were training points
    line: Line | None = None
    ghosts: "tuple[Scene, ...]" = ()  # whose boundaries are pinned
    presenting: Presenting = field(default_factory=Presenting)
    queries: tuple[tuple[float, ...], ...] = ()  # the “?” markers, each with every column
    picture: tuple[int, int] | None = None  # its height and width, if the columns are pixels
    cues: str = ""  # the presenter's own notes
    is_text: bool = False  # only its words are shown
    annotations: tuple[Annotation, ...] = ()
    comparison: Comparison | None = None  # None leaves the panels to svmdesk
    whole: Points | None = None  # in a sub-problem, all the points
    identity: object = field(default_factory=object)  # the same through every edit

    @cached_property
    def training_points(self) -> Matrix:
        return self.model.inputs(self.points)

    @property
    def balances_each_problem(self) -> bool:
        """Against the rest, it is a class and the rest that are balanced."""
        is_split = self.has_several_classes and self.model[MULTICLASS] == "ovr"
        return is_split and self.model[CLASS_WEIGHT] == BALANCED and len(self.points.labels) > 2

    @cached_property
    def weights(self) -> Vector | None:
        """What C is multiplied by for each point, or None if nothing is weighted."""
        by_class = self.model.uses_labels and not self.balances_each_problem
        return weights_of(self.points, self.model[CLASS_WEIGHT] if by_class else "")

    @cached_property
    def map_fault(self) -> str:
        """Why the feature map leaves nothing to train on, if it does."""
        typed, count = self.model.feature_map, len(self.model.features)
        if not typed:
            return ""
        if typed.needs > count:
            text = mark("The map uses x{used}, but the last feature is x{count}.")
            return tr(text, used=typed.needs, count=count)
        for points, text in (
            (self.points, mark("{part} is undefined or too large at point {number}, {place}.")),
            (self.test_points, mark("{part} is undefined or too large at a test point, {place}.")),
        ):
            for row, k in np.argwhere(np.isnan(self.model.inputs(points)))[:1]:
                place = numbers.listed(points.columns(self.model.features)[row], numbers.exact)
                fault = tr(text, part=typed.names[k], number=row + 1, place=f"({place})")
                return (
                    f"{fault} {tr('The map is given z-scores.')}" if self.model.scaling else fault
                )
        return ""

    @property
    def is_on_a_line(self) -> bool:
        """Whether there is one feature and no target, so that the vertical axis is free for f."""
        return self.model.columns == self.outlook.plane[:1]

    @property
    def axes(self) -> tuple[int, ...]:
        """The columns that a place gives."""
        return self.outlook.plane[:1] if self.is_on_a_line else self.outlook.plane

    def places_of(self, points: Points) -> Matrix:
        """(n, 2): where they are in the plane, in the user's units."""
        places = points.columns(self.outlook.plane)
        return places * [1, 0] + 0.0 if self.is_on_a_line else places

    @property
    def query_places(self) -> Matrix:
        return self.places_of(Points.of(self.queries, np.ones(len(self.queries))))

    @cached_property
    def places(self) -> Matrix:
        return self.places_of(self.points)

    @property
    def extent(self) -> Extent:
        return self.outlook.extent or self.fitting_extent

    @property
    def fitting_extent(self) -> Extent:
        """Around the points and the “?” markers."""
        extent = Extent.around(np.r_[self.places, self.query_places])
        return extent._replace(x2=(-3.0, 5.0)) if self.is_on_a_line else extent

    @property
    def axes_scaling(self) -> Scaling:
        return self.model.scaling_of(self.outlook.plane)

    @property
    def plane_shows_model(self) -> bool:
        """Whether the axes are just the model's columns, so that f can be drawn."""
        return self.model.columns == self.axes

    @property
    def held_columns(self) -> tuple[int, ...]:
        """The features that are on neither axis."""
        return tuple(k for k in self.model.features if k not in self.outlook.plane)

    @cached_property
    def offers_planes(self) -> bool:
        """Whether the model has more to it than the axes show."""
        return not set(self.model.columns) <= set(self.outlook.plane)

    @property
    def in_margin_plane(self) -> bool:
        usual = "margin" if len(self.model.columns) > 2 else "slice"
        return self.offers_planes and (self.outlook.seen_in or usual) == "margin"

    @property
    def is_slice(self) -> bool:
        """Whether f is drawn with the features that are on neither axis held fixed."""
        can_be = self.model.target in (None, self.outlook.plane.up)
        return can_be and not (self.plane_shows_model or self.in_margin_plane)

    @property
    def places_are_inputs(self) -> bool:
        """Whether a place on the canvas says what every feature is."""
        return self.plane_shows_model or self.is_slice

    @property
    def holds_means(self) -> bool:
        return len(self.outlook.held or ()) != len(self.column_names)

    @cached_property
    def held_values(self) -> tuple[float, ...]:
        """For every column, what it is where no axis gives it."""
        if self.outlook.held and not self.holds_means:
            return self.outlook.held
        values = (self.whole or self.points).columns(tuple(range(len(self.column_names))))
        return tuple((values.sum(axis=0) / max(len(values), 1)).tolist())

    @property
    def sight(self) -> object:
        """What of the outlook an outcome's rows and pictures depend on."""
        return self.problem, self.outlook.plane, self.outlook.seen_in, self.outlook.held

    @property
    def margin_axes(self) -> object:
        """What the margin plane's axes measure. No slider changes it."""
        model = self.model
        kind = model.task, model.kernel.title, model.feature_map
        return kind, model.columns, model.scaling, self.problem

    @property
    def embedding(self) -> Embedding:
        """It holds where places are inputs."""
        model, features = self.model, self.model.features
        if not self.is_slice:
            return Embedding(self.axes_scaling, len(features), model.feature_map)
        held = model.scaling_of(features).forward(np.take(self.held_values, features))
        axes = self.outlook.plane[: 2 if model.target is None else 1]
        slots = tuple((axis, features.index(k)) for axis, k in enumerate(axes) if k in features)
        return Embedding(self.axes_scaling, len(axes), model.feature_map, tuple(held), slots)

    @property
    def plane_is_input_space(self) -> bool:
        """Whether the kernel gets the plane as it is, so that a linear one's w lies in it."""
        return self.plane_shows_model and self.embedding.is_plain

    def points_at(self, places: Matrix, t: ArrayLike = 1.0) -> Points:
        """New points there. In any other column they are on the slice."""
        values = np.zeros((len(places), len(self.column_names)))
        if values.shape[1] > len(self.axes):
            values[:] = self.held_values
        values[:, self.axes] = places[:, : len(self.axes)]
        return Points.of(values, np.broadcast_to(t, len(places)), self.points.next_id)

    @property
    def row_numbers(self) -> Indices:
        """The points' numbers, as the table has them."""
        return (self.whole or self.points).rows(self.points.ids) + 1

    def poses_same_problem(self, other: "Scene") -> bool:
        return self.points is other.points and self.model == other.model

    @property
    def has_several_classes(self) -> bool:
        return self.model.uses_labels and self.points.has_further_classes

    @property
    def problems(self) -> list[Pair]:
        several = self.points.labels if self.has_several_classes else []
        return classes.sub_problems(several, self.model[MULTICLASS])

    @property
    def problem(self) -> Pair | None:
        """The chosen sub-problem, for as long as the scene has it."""
        return (
            self.outlook.problem
            if self.outlook.problem and self.outlook.problem in self.problems
            else None
        )

    @property
    def sides(self) -> Pair:
        """The classes that are +1 and −1 in the two-class problem in view."""
        return self.problem or (1.0, -1.0)

    @property
    def binary(self) -> "Scene | None":
        """The two-class problem in view: the scene itself, the chosen sub-problem, or none."""
        return self if self.model.uses_labels and not self.has_several_classes else self._chosen

    @cached_property
    def _chosen(self) -> "Scene | None":
        if not (problem := self.problem):
            return None
        own = BALANCED if self.balances_each_problem else ""
        shared = "" if own else self.model[CLASS_WEIGHT]
        points, test = _part(self.points, problem, shared), _part(self.test_points, problem, "")
        names = tuple(map(self.legend_text, problem))
        return replace(
            self,
            points=points,
            test_points=test,
            whole=self.points,
            model=self.model.with_option(CLASS_WEIGHT, own),
            class_names=names,
        )

    @property
    def has_more_columns(self) -> bool:
        """Than the two axes can show."""
        return len(self.column_names) > 2

    def column_title(self, column: int) -> str:
        return printable(self.column_names[column]) or f"x{column + 1}"

    def drawn_classes(self, t: Vector) -> Vector:
        """The classes that points with these labels are drawn as."""
        return t if self.model.uses_labels else np.ones(len(t))

    def sided(self, t: Vector) -> Vector:
        """The classes behind the labels of the two-class problem in view."""
        return np.where(t > 0, *self.sides) if self.binary else self.drawn_classes(t)

    def name_of(self, t: float) -> str:
        return "".join(self.class_names[classes.LABELS.index(t) :][:1])

    def symbol(self, t: float) -> str:
        """A class in the least room: its sign or, among several, its number."""
        if t == classes.REST:
            return tr("the rest")
        return (
            str(classes.LABELS.index(t) + 1)
            if self.has_several_classes or t > 1
            else numbers.label(t)
        )

    def label_text(self, t: float) -> str:
        """A class's label in files."""
        default = numbers.plain(self.symbol(t))
        while default in self.class_names:
            default += "′"
        return self.name_of(t) or default

    def legend_text(self, t: float) -> str:
        name = self.name_of(t) if t != classes.REST and self.has_class_names else ""
        if re.fullmatch(r"[-+−]?[\d.]+", name):  # after a colon it would read as a count
            return tr("{symbol} (label {name})", symbol=self.symbol(t), name=name)
        return f"{self.symbol(t)}: {printable(name)}" if name else self.symbol(t)

    def short_name(self, t: float) -> str:
        """A class's own name or, if it has none, its symbol."""
        return (self.has_class_names and printable(self.name_of(t))) or self.symbol(t)

    def problem_text(self, problem: Pair) -> str:
        first, second = map(self.legend_text, problem)
        return tr("{first} against {second}", first=first, second=second)

    @property
    def has_class_names(self) -> bool:
        """Whether the classes are called anything but their symbols."""
        named = zip(classes.LABELS, self.class_names, strict=False)
        return any(
            name and numbers.typed(name) != numbers.typed(self.symbol(t)) for t, name in named
        )

    @property
    def has_equal_axes(self) -> bool:
        chosen = self.outlook.equal_axes
        return self.suits_equal_axes() if chosen is None else chosen

    @property
    def aspect(self) -> float | None:
        """Of the axes' units, if they are to be equal."""
        across, up = self.axes_scaling.scale
        return up / across if self.has_equal_axes and not self.in_margin_plane else None

    def suits_equal_axes(self) -> bool:
        is_among_features = set(self.outlook.plane) <= set(self.model.features)
        if not is_among_features or len(self.points) < 2:
            return is_among_features
        narrow, wide = sorted(np.ptp(self.places, axis=0) / self.axes_scaling.scale)
        return bool(narrow == 0 or wide < 6 * narrow)
