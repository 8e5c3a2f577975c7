"""The pinned boundaries, each with its margins, and named by its settings."""

from collections.abc import Iterator, Sequence

from svmdesk.document.edits import has_same_points
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Field
from svmdesk.tasks.catalogue import task_of
from svmdesk.ui.canvas.layers.other_boundaries import draw_name
from svmdesk.ui.canvas.stage import Stage
from svmdesk.ui.look import theme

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


def _shown(stage: Stage) -> Iterator[tuple[int, Field]]:
    space, scene = stage.workspace, stage.scene
    if not (scene.ghosts and space.result) or scene.in_margin_plane:
        return
    fields = space.result.extras.get("ghosts", {})
    for k, ghost in enumerate(scene.ghosts):
        # A ghost of another problem is no answer, so it stays when the answers are hidden.
        is_answer = space.hides_answers and _is_the_solution(ghost, scene.binary or scene)
        if not is_answer and (field := fields.get(ghost)):
            yield k, field


def _draw_curves(stage: Stage) -> None:
    """Just under the boundary, which a ghost must not hide where the two meet."""
    for _, field in _shown(stage):
        colour, margins = theme.current().ghost, (*field.positive_margin, *field.negative_margin)
        if stage.draws("margins"):
            stage.curves(margins, theme.pen(colour, 1.4 * stage.weight, (3, 4)), field.is_exact)
        stage.curves(field.boundary, theme.pen(colour, 4 * stage.weight), field.is_exact)


def draw_behind(stage: Stage) -> None:
    if stage.is_sparse:
        _draw_curves(stage)


def draw_in_front(stage: Stage) -> None:
    if not stage.is_sparse:
        _draw_curves(stage)


def draw_names(stage: Stage) -> None:
    if stage.is_quiet:
        return
    names = names_of(stage.scene.ghosts)
    for k, field in _shown(stage):
        along = _NAME_PLACES[k % len(_NAME_PLACES)]
        draw_name(stage, field, names[k], theme.current().muted, along)
