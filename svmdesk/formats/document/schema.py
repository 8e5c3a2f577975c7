"""The fields of a document in the present version. docs/files.md describes them."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from svmdesk.document.annotations import AnnotationKind
from svmdesk.document.outlook import Detail, PlaneName, ScoreName
from svmdesk.document.points import LARGEST

VERSION = 2
MOST_COLUMNS = 1000

Coordinate = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Edge = Annotated[float, Meta(ge=-10 * LARGEST, le=10 * LARGEST)]
Scale = Annotated[float, Meta(ge=1 / LARGEST, le=10 * LARGEST)]
Natural = Annotated[int, Meta(ge=0)]
ClassNames = Annotated[tuple[str, ...], Meta(min_length=2, max_length=8)]
StoredPoints = list[tuple[Coordinate, ...]]  # a row is the columns, the label, and any weight


class Strict(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A field that is not understood would be lost on saving, so it is an error."""


class StoredScaling(Strict):
    mean: tuple[Coordinate, ...]
    scale: tuple[Scale, ...]


class StoredModel(Strict, omit_defaults=False):
    task: str = "classification"
    kernel: str = "linear"
    parameters: dict[str, float] = {}
    options: dict[str, bool | float | str] = {}
    features: tuple[Natural, ...] | None = None  # None: every column but the target
    target: Natural | None = None
    standardize: StoredScaling | None = None
    map: str | UnsetType = UNSET


class StoredRange(Strict):
    x1: tuple[Edge, Edge]
    x2: tuple[Edge, Edge]


class StoredSearch(Strict):
    score: ScoreName = "accuracy"
    folds: Annotated[int, Meta(ge=2)] | Literal["loo"] = 5
    ranges: dict[str, tuple[float, float]] = {}
    along_kernel: bool = False


class StoredOutlook(Strict):
    plane: tuple[Natural, Natural] = (0, 1)
    range: StoredRange | None = None
    equal_axes: bool | None = None
    view: str = ""
    overlays: list[str] = []
    derivation: str = ""
    hides_answers: bool = False
    problem: tuple[float, float] | None = None
    topic: str = ""
    shows_H: bool = False
    threshold: float = 0.0
    search: StoredSearch | None = None
    seen_in: PlaneName = ""
    held: tuple[Coordinate, ...] | None = None
    margin_range: StoredRange | None = None
    overview_range: StoredRange | None = None
    omitted: list[Detail] = []
    view_fills: bool = False


class StoredPresenting(Strict):
    tools: bool = False
    kernels: bool = False
    tabs: bool = False
    sliders: bool = True
    table: bool = True
    figures: tuple[str, ...] | None = None


class StoredLine(Strict):
    start: tuple[Edge, Edge]
    end: tuple[Edge, Edge]
    reach: Edge


class StoredGhost(Strict):
    model: StoredModel
    points: StoredPoints


class StoredComparison(Strict):
    setting: str
    values: tuple[str | float, ...]


class StoredOrigin(Strict):
    generator: str
    noise: Annotated[float, Meta(ge=0, le=LARGEST)]
    ratio: Annotated[float, Meta(ge=1, le=LARGEST)] = 1.0


class StoredAnnotation(Strict):
    kind: AnnotationKind
    plane: str
    places: Annotated[tuple[tuple[Edge, Edge], ...], Meta(min_length=1)]
    text: str = ""


class StoredScene(Strict, kw_only=True):
    title: str = ""
    notes: str = ""
    answer: str = ""
    cues: str = ""
    text_alone: bool = False
    classes: ClassNames = ("", "")
    columns: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MOST_COLUMNS)] = ("", "")
    model: StoredModel = field(default_factory=StoredModel)
    outlook: StoredOutlook = field(default_factory=StoredOutlook)
    presenting: StoredPresenting = field(default_factory=StoredPresenting)
    line: StoredLine | None = None
    ghost: StoredGhost | None = None  # read as the first of the ghosts
    ghosts: list[StoredGhost] = []
    compare: StoredComparison | None = None
    points: StoredPoints
    test_points: StoredPoints = []
    held_out: Natural = 0
    annotations: list[StoredAnnotation] = []
    origin: StoredOrigin | None = None
    queries: StoredPoints = []  # with no label
    picture: tuple[Natural, Natural] | None = None


class Heading(Struct):
    format: Literal["svmdesk"]
    version: Annotated[int, Meta(ge=1)]


class StoredDocument(Heading, forbid_unknown_fields=True):
    scenes: Annotated[list[StoredScene], Meta(min_length=1)]
