"""What a lecturer draws and writes on the canvas. It is anchored to the data."""

from typing import Literal, NamedTuple

from svmdesk.document.outlook import Pair

AnnotationKind = Literal["pen", "arrow", "text"]


class Annotation(NamedTuple):
    kind: AnnotationKind
    plane: str  # it shows only in the plane that it was made in
    places: tuple[Pair, ...]  # along a stroke; an arrow's tail and tip; the start of a text
    text: str = ""
