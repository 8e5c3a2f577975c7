"""The pinned boundaries, each with its margins, and named by its settings."""

from collections.abc import Sequence

from svmdesk.document.edits import has_same_points
from svmdesk.document.scene import Scene
from svmdesk.tasks.catalogue import task_of
from svmdesk.ui.canvas.layers.other_boundaries import draw_named
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme
from svmdesk.ui.painting.drawing import polyline

_NAME_PLACES = 0.1, 0.9, 0.25, 0.75, 0.4, 0.6  # along the boundary


def names_of(ghosts: Sequence[Scene]) -> list[str]:
    """Those that differ only in their points are numbered."""
    names = [task_of(each).describe(each.model) for each in ghosts]
    return [
        f"{name} ({names[: k + 1].count(name)})" if names.count(name) > 1 else name
        for k, name in enumerate(names)
    ]


def _is_the_solution(ghost: Scene, scene: Scene) -> bool:
    bare = task_of(scene).bare
    return has_same_points(ghost, scene) and bare(ghost.model) == bare(scene.model)


def draw(stage: Stage) -> None:
    space, scene, colour = stage.workspace, stage.scene, theme.current().ghost
    if not (space.result and scene.ghosts) or scene.in_margin_plane:
        return
    fields = space.result.extras.get("ghosts", {})
    for k, (ghost, name) in enumerate(zip(scene.ghosts, names_of(scene.ghosts), strict=True)):
        # A ghost of another problem is no answer, so it stays when the answers are hidden.
        is_answer = space.hides_answers and _is_the_solution(ghost, scene.binary or scene)
        if is_answer or not (field := fields.get(ghost)):
            continue
        for line in (*field.positive_margin, *field.negative_margin):
            pixels = stage.projection.to_pixels(line)
            polyline(stage.painter, theme.pen(colour, 1.4, (3, 4)), pixels, stage.vector)
        draw_named(stage, field, name, theme.pen(colour, 4), _NAME_PLACES[k % len(_NAME_PLACES)])
