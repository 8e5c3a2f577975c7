"""Commands that change the points or the model."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QApplication

from svmdesk.document import edits
from svmdesk.document.class_weights import BALANCED, CLASS_WEIGHT
from svmdesk.document.presets import GENERATORS, PRESETS, Preset
from svmdesk.formats.exporting.table import as_clipboard_text
from svmdesk.svm.classes import LABELS
from svmdesk.svm.options import Option
from svmdesk.tasks.catalogue import OPTIONS, TASKS, task_of
from svmdesk.tasks.task import Outcome
from svmdesk.text import numbers, tr
from svmdesk.ui.panels.controls.names_dialog import NamesDialog
from svmdesk.ui.shell.commands.command import STANDARD, SWITCHES, Command
from svmdesk.ui.shell.commands.hosts import EditHost
from svmdesk.workspace.workspace import Workspace


def _copy_rows(window: EditHost) -> None:
    listing, selection = window.side.table.listing, window.workspace.selection
    order = listing.order
    if len(selection):
        chosen = listing.rows.points.has(selection)
        listed = order[chosen[order]]
        order = listed if len(listed) else chosen.nonzero()[0]
    QApplication.clipboard().setText(as_clipboard_text(window.workspace.scene, listing.rows, order))


def _caution_on_removal(outcome: Outcome) -> str:
    """Why removing the points with α = 0 may change f after all, if it may."""
    if any(fit.b_interval for fit in outcome.fits):
        return tr(
            "Here b was only an interval, which the removed points helped to bound. So w stays, "
            "but the boundary may shift."
        )
    if outcome.scene.model.kernel.is_mercer:
        return ""
    return tr("With the sigmoid the solver may now reach another stationary point.")


def _keep_only_support(space: Workspace) -> None:
    outcome = space.outcome
    if not (outcome and space.is_current and outcome.status in ("optimal", "stationary")):
        space.complain(tr("There is no solution yet that says which points have α = 0."))
        return
    if not task_of(outcome.scene).has_fixed_bounds(outcome.scene.model):
        space.complain(
            tr(
                "With ν or balanced classes, removing any point changes the others' bounds, and "
                "so f."
            )
        )
        return
    idle = outcome.scene.points.ids[~outcome.is_needed]
    space.edit(lambda scene: edits.remove(scene, idle))
    space.complain(_caution_on_removal(outcome))


def editing(window: EditHost) -> Iterator[Command]:
    space = window.workspace

    def selected() -> int:
        return len(space.selection)

    def any_points() -> int:
        return len(space.scene.points)

    yield Command("undo", tr("&Undo"), space.undo, (STANDARD.Undo,), lambda: space.history.can_undo)
    yield Command(
        "redo", tr("&Redo"), space.redo, (STANDARD.Redo, "Ctrl+Y"), lambda: space.history.can_redo
    )
    yield Command(
        "copy", tr("&Copy Rows"), partial(_copy_rows, window), (STANDARD.Copy,), any_points
    )
    yield Command(
        "select_all",
        tr("Select &All"),
        lambda: space.select(space.scene.points.ids),
        (STANDARD.SelectAll,),
        any_points,
    )
    yield Command(
        "flip",
        tr("&Flip Label"),
        lambda: space.edit(lambda scene: edits.flip(scene, space.selection)),
        ("X",),
        selected,
    )
    yield Command(
        "delete",
        tr("&Delete"),
        lambda: space.edit(lambda scene: edits.remove(scene, space.selection)),
        (STANDARD.Delete, "Backspace"),
        selected,
    )
    yield Command(
        "clear",
        tr("C&lear All Points"),
        lambda: space.edit(edits.clear),
        enabled=any_points,
        short=tr("Clear"),
    )
    yield Command(
        "swap",
        tr("S&wap the Classes"),
        lambda: space.edit(edits.swap_classes),
        (),
        lambda: any_points() and space.scene.binary is space.scene,
    )
    yield Command(
        "refit",
        tr("&Refit the Scaling"),
        lambda: space.edit(edits.standardize),
        enabled=lambda: space.scene.model.scaling,
    )
    yield Command(
        "only_support", tr("Remove Points with α = 0"), partial(_keep_only_support, space)
    )
    yield Command("escape", "", window.escape, ("Esc",))


def model(window: EditHost) -> Iterator[Command]:
    space = window.workspace

    def is_chosen(name: str) -> bool:
        return space.scene.model.task == name

    def switch(option: Option[bool]) -> None:
        space.edit(lambda scene: edits.set_option(scene, option, not scene.model[option]))

    def weigh_classes() -> None:
        setting = "" if space.scene.model[CLASS_WEIGHT] else BALANCED
        space.edit(lambda scene: edits.set_option(scene, CLASS_WEIGHT, setting))

    def weigh_points(factor: float) -> None:
        space.edit(
            lambda scene: edits.set_weights(
                scene, space.selection, factor * scene.points.each_weight
            )
        )

    for name, task in TASKS.items():
        yield Command(
            f"task_{name}",
            tr(task.title),
            partial(space.edit, task.take_over),
            checked=partial(is_chosen, name),
        )
    yield Command(
        "class_weight",
        tr(CLASS_WEIGHT.title),
        weigh_classes,
        enabled=lambda: CLASS_WEIGHT in task_of(space.scene).options,
        checked=lambda: space.scene.model[CLASS_WEIGHT],
    )
    for name, text, factor, key in (
        ("heavier", tr("Double the Weight"), 2.0, ">"),
        ("lighter", tr("Halve the Weight"), 0.5, "<"),
    ):
        yield Command(
            name, text, partial(weigh_points, factor), (key,), lambda: len(space.selection)
        )
    for name in SWITCHES:
        yield Command(
            name,
            tr(OPTIONS[name].title),
            partial(switch, OPTIONS[name]),
            enabled=partial(lambda option: option in task_of(space.scene).options, OPTIONS[name]),
            checked=partial(lambda option: space.scene.model[option], OPTIONS[name]),
        )


def inputs(window: EditHost) -> Iterator[Command]:
    space = window.workspace
    yield Command("type_points", tr("Type the Points…"), window.type_points, ("Ctrl+T",))
    yield Command(
        "names", tr("Rename Axes and Classes…"), lambda: NamesDialog(space, window.canvas).open()
    )
    yield Command("feature_map", tr("Feature Map…"), window.map_bar.open)
    yield Command(
        "one_feature",
        tr("One Feature"),
        lambda: space.edit(edits.toggle_one_feature),
        enabled=lambda: space.scene.model.target is None,
        checked=lambda: space.scene.is_on_a_line,
    )
    yield Command("ask", tr("Ask About a Point…"), window.type_query, ("?",))
    yield Command(
        "clear_queries",
        tr("Remove the “?” Markers"),
        lambda: space.edit(lambda scene: replace(scene, queries=())),
        enabled=lambda: space.scene.queries,
    )


def placing(window: EditHost) -> Iterator[Command]:
    canvas = window.canvas

    def has_tools() -> bool:
        """A stray key, such as a clicker's B, must not pick what the audience cannot see."""
        return window.workspace.scene.presenting.has_tools(window.is_presenting)

    def is_at_hand(tool: str) -> bool:
        return has_tools() or tool not in ("brush", "erase")

    def is_offered(t: float) -> bool:
        scene = window.workspace.scene
        return scene.model.uses_labels and (t <= 1 or scene.has_several_classes or has_tools())

    other = tr("Right-click or Shift+click places the other class.")
    for number, t in enumerate(LABELS, 1):
        text = tr("Place Points of Class {number}", number=number)
        text += f" ({numbers.label(t)})" if abs(t) == 1 else ""
        chosen = partial(lambda t: canvas.label == t, t)
        yield Command(
            f"class_{number}",
            text,
            partial(window.choose_label, t),
            (str(number),),
            partial(is_offered, t),
            chosen,
            str(number),
            other,
        )
    for name, text, key, hint in (
        ("point", tr("Point"), "P", tr("Click to place, drag to move, double-click to flip.")),
        ("brush", tr("Brush"), "B", tr("Drag to spray points.")),
        ("erase", tr("Erase"), "E", tr("Drag over points to remove them.")),
        ("pen", tr("Pen"), "D", tr("Drag to draw. The eraser removes it.")),
        ("arrow", tr("Arrow"), "Shift+D", ""),
        ("text", tr("Text"), "Shift+T", ""),
    ):
        chosen = partial(lambda name: canvas.tool is canvas.tools[name], name)
        yield Command(
            name,
            text,
            partial(canvas.choose_tool, name),
            (key,),
            partial(is_at_hand, name),
            chosen,
            hint=hint,
        )
    yield Command(
        "clear_annotations",
        tr("Remove All Annotations"),
        lambda: window.workspace.edit(lambda scene: replace(scene, annotations=())),
        enabled=lambda: window.workspace.scene.annotations,
    )
    yield Command(
        "snap",
        tr("&Snap to Grid"),
        lambda: canvas.set_snapping(not canvas.snaps),
        ("G",),
        has_tools,
        checked=lambda: canvas.snaps,
        short=tr("Snap"),
    )


def by_keyboard(window: EditHost) -> Iterator[Command]:
    canvas, space = window.canvas, window.workspace

    def place() -> None:
        if space.refuses_placing():
            return
        X = canvas.tool.tidy(canvas.projection.to_data(canvas.projection.rect.center())[None])
        point, t = space.scene.points.next_id, space.scene.drawn_classes(np.array([canvas.label]))
        space.edit(lambda scene: edits.add(scene, X, t))
        space.select([point])
        canvas.setFocus()

    def go_on(by: int) -> None:
        points = space.scene.points
        row = points.rows(space.selection[-1])[0] + by if len(space.selection) else min(by, 0)
        space.select([points.ids[row % len(points)]])
        canvas.setFocus()

    def type_coordinates() -> None:
        window.type_coordinates(
            int(space.selection[0]), canvas.on_screen(canvas.projection.rect.center())
        )

    yield Command("place", tr("Add a Point at the Ce&ntre"), place, ("N", "Ins"))
    for name, text, by, key in (
        ("next_point", tr("Select the Next Point"), 1, "]"),
        ("previous_point", tr("Select the Previous Point"), -1, "["),
    ):
        yield Command(name, text, partial(go_on, by), (key,), lambda: len(space.scene.points))
    yield Command(
        "coordinates",
        tr("&Type Coordinates…"),
        type_coordinates,
        ("T",),
        lambda: len(space.selection) == 1,
    )


def examples(window: EditHost) -> Iterator[Command]:
    def load(preset: Preset) -> None:
        window.workspace.edit(lambda scene: edits.substitute(scene, preset.scene()))

    for name, preset in PRESETS.items():
        yield Command(f"preset_{name}", tr(preset.title), partial(load, preset))
    for name, generator in GENERATORS.items():
        text = tr("Generate {shape}…", shape=tr(generator.title))
        yield Command(f"generate_{name}", text, partial(window.generate, name))
