"""Commands that change what is shown, and how."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from svmdesk.document import edits
from svmdesk.text import tr
from svmdesk.ui.look import appearance
from svmdesk.ui.shell import help
from svmdesk.ui.shell.commands.command import POINT_LABELS, STANDARD, Command
from svmdesk.ui.views.catalogue import SHEETS

if TYPE_CHECKING:
    from svmdesk.ui.shell.window import Window


def viewing(window: "Window") -> Iterator[Command]:
    canvas, space = window.canvas, window.workspace
    yield Command("fit", tr("&Fit to Points"), canvas.fit_to_points, ("F",), short=tr("Fit"))
    yield Command("zoom_in", tr("Zoom &In"), lambda: canvas.zoom(1.4), (STANDARD.ZoomIn, "Ctrl+="))
    yield Command("zoom_out", tr("Zoom &Out"), lambda: canvas.zoom(1 / 1.4), (STANDARD.ZoomOut,))
    yield Command(
        "equal_axes",
        tr("&Equal Axes"),
        lambda: space.set_outlook(equal_axes=not space.scene.outlook.equal_axes),
        checked=lambda: space.scene.outlook.equal_axes,
    )


def teaching(window: "Window") -> Iterator[Command]:
    space = window.workspace

    def linear() -> bool:
        return space.scene.model.kernel.name == "linear"

    for name, text, key, enabled in (
        ("slack", tr("&Slack Segments"), "S", None),
        ("w_arrow", tr("The &w Arrow"), "W", linear),
        ("hulls", tr("&Convex Hulls"), "", None),
        ("logistic", tr("&Logistic Regression"), "", linear),
        ("probe", tr("P&robe the Terms of f"), "", None),
        ("label_number", tr("Label Points by Number"), "", None),
        ("label_alpha", tr("Label Points by α"), "", None),
        ("label_xi", tr("Label Points by ξ"), "", None),
    ):
        toggle = partial(space.toggle_overlay, name, POINT_LABELS if name in POINT_LABELS else ())
        yield Command(
            name, text, toggle, (key,) if key else (), enabled, partial(space.shows, name)
        )
    yield Command(
        "hide_answers",
        tr("&Hide Answers"),
        space.toggle_hiding,
        ("H",),
        checked=lambda: space.hides_answers,
    )
    yield Command(
        "pin",
        tr("Pin the &Boundary as a Ghost"),
        lambda: space.edit(edits.toggle_ghost),
        ("K",),
        lambda: space.scene.ghost or not space.hides_answers,
        checked=lambda: space.scene.ghost,
    )
    yield Command(
        "export_view",
        tr("Export the Open &View…"),
        lambda: window.exports.export_figure(of_view=True),
        enabled=lambda: window.dock.sheet,
    )
    yield Command(
        "copy_view",
        tr("Copy Image of the Open View"),
        lambda: window.exports.copy_image(of_view=True),
        enabled=lambda: window.dock.sheet,
    )


def views(window: "Window") -> Iterator[Command]:
    for name, kind in SHEETS.items():
        yield Command(
            f"view_{name}",
            tr(kind.title),
            partial(window.dock.choose, name),
            checked=partial(window.workspace.shows, name),
        )


def appearances(window: "Window") -> Iterator[Command]:
    for key, (_, options) in appearance.OPTIONS.items():
        for value, text in options.items():
            chosen = partial(
                lambda key, value: getattr(window.appearance, key) == value, key, value
            )
            yield Command(
                f"{key}_{value}",
                tr(text),
                partial(window.choose_appearance, key, value),
                checked=chosen,
            )
    yield Command(
        "shortcuts",
        tr("&Shortcuts"),
        lambda: help.show_shortcuts(window.commands.values(), window),
        ("F1",),
    )
    yield Command("about", tr("&About svmdesk"), lambda: help.show_about(window))
