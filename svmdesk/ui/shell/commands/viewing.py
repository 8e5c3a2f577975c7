"""Commands that change what is shown, and how."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QAction

from svmdesk.document import edits
from svmdesk.document.outlook import Detail
from svmdesk.teaching.catalogue import DETAILS, OVERLAYS, VIEWS, Overlay
from svmdesk.text import tr
from svmdesk.ui.look import appearance
from svmdesk.ui.shell import help
from svmdesk.ui.shell.commands.command import STANDARD, Command
from svmdesk.ui.shell.commands.hosts import ViewHost


def viewing(window: ViewHost) -> Iterator[Command]:
    canvas, space = window.canvas, window.workspace
    yield Command("fit", tr("&Fit to Points"), canvas.fit_to_points, ("F",), short=tr("Fit"))
    yield Command("zoom_in", tr("Zoom &In"), lambda: canvas.zoom(1.4), (STANDARD.ZoomIn, "Ctrl+="))
    yield Command("zoom_out", tr("Zoom &Out"), lambda: canvas.zoom(1 / 1.4), (STANDARD.ZoomOut,))
    yield Command(
        "equal_axes",
        tr("&Equal Axes"),
        lambda: space.set_outlook(equal_axes=not space.scene.outlook.equal_axes),
        enabled=lambda: not space.scene.in_margin_plane,
        checked=lambda: space.scene.outlook.equal_axes and not space.scene.in_margin_plane,
    )

    def toggle(detail: Detail) -> None:
        space.set_outlook(omitted=space.scene.outlook.omitted ^ {detail})

    def is_drawn(detail: Detail) -> bool:
        return detail not in space.scene.outlook.omitted

    for name, title in DETAILS.items():
        yield Command(
            f"show_{name}", tr(title), partial(toggle, name), checked=partial(is_drawn, name)
        )


def teaching(window: ViewHost) -> Iterator[Command]:
    space = window.workspace

    def is_offered(overlay: Overlay) -> bool:
        return space.shows(overlay.name) or not overlay.obstacle(space.scene)

    for name, overlay in OVERLAYS.items():
        yield Command(
            name,
            tr(overlay.title),
            partial(space.toggle_overlay, name),
            (overlay.key,) if overlay.key else (),
            partial(is_offered, overlay),
            partial(space.shows, name),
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
        lambda: edits.own_ghost(space.scene) or not space.hides_answers,
        checked=lambda: edits.own_ghost(space.scene),
    )
    yield Command(
        "unpin",
        tr("Remove All Ghosts"),
        lambda: space.edit(edits.without_ghosts),
        ("Shift+K",),
        lambda: space.scene.ghosts,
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


def views(window: ViewHost) -> Iterator[Command]:
    def is_offered(name: str) -> object:
        return window.workspace.shows(name) or VIEWS[name].is_offered(window.workspace.scene)

    space = window.workspace
    yield Command(
        "fill",
        tr("Fill the Window with the View"),
        lambda: space.set_outlook(view_fills=not space.view_fills),
        ("Z",),
        lambda: space.view_shares_room,
        lambda: space.view_fills,
        tr("Enlarge"),
    )
    for name, kind in VIEWS.items():
        yield Command(
            f"view_{name}",
            tr(kind.title),
            partial(window.dock.choose, name),
            (kind.key,) if kind.key else (),
            partial(is_offered, name),
            checked=partial(window.workspace.shows, name),
        )


def appearances(window: ViewHost) -> Iterator[Command]:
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
        lambda: help.show_shortcuts(window.commands.values(), window.content),
        ("F1",),
    )
    yield Command(
        "about",
        tr("&About svmdesk"),
        lambda: help.show_about(window.content),
        role=QAction.MenuRole.AboutRole,
    )
