"""The menus. An empty name is a separator, and a pair is a submenu."""

from svmdesk.document.presets import GENERATORS, PRESETS
from svmdesk.formats.document.lessons import LESSONS
from svmdesk.formats.exporting.kinds import EXPORTS
from svmdesk.tasks.catalogue import TASKS
from svmdesk.teaching.catalogue import DETAILS, OVERLAYS, TABS, VIEWS
from svmdesk.text import tr
from svmdesk.ui.look import appearance
from svmdesk.ui.shell import presenting
from svmdesk.ui.shell.commands.command import CLASSES, SWITCHES

MenuItem = str | tuple[str, tuple[str, ...]]

EXAMPLES = (
    *(f"preset_{name}" for name in PRESETS),
    "",
    *(f"generate_{name}" for name in GENERATORS),
    "type_points",
)
SCENE = (
    "add_scene",
    "duplicate_scene",
    "copy_scene",
    "paste_scene",
    "rename_scene",
    "notes",
    "text_alone",
    "earlier",
    "later",
    "delete_scene",
)


def menus() -> dict[str, tuple[MenuItem, ...]]:
    views: list[str] = []
    for tab in TABS:
        views += [*(f"view_{name}" for name, view in VIEWS.items() if view.tab == tab), ""]
    appearances = [
        (tr(title), tuple(f"{key}_{value}" for value in options))
        for key, (title, options) in appearance.OPTIONS.items()
    ]
    return {
        tr("&File"): (
            *("new", "open", "recent", "import", "", "save", "save_as", "save_for_students", ""),
            *("figure", "export_view", "handout", "handout_with_answers", "homework"),
            *("web_page", "web_page_with_answers", "animation"),
            *(f"export{suffix}" for suffix in EXPORTS),
            *("", "quit"),
        ),
        tr("&Edit"): (
            *("undo", "redo", "", "copy", "copy_image", "copy_view", "paste", ""),
            *("select_all", "next_point", "previous_point", ""),
            *("place", "coordinates", "flip", "heavier", "lighter", "delete", "clear", ""),
            (tr("C&lass to Place"), CLASSES),
            *("point", "brush", "erase", "snap"),
            (tr("Annotate"), ("pen", "arrow", "text", "clear_annotations")),
        ),
        tr("&Data"): (
            *EXAMPLES,
            "",
            (tr("&Model"), tuple(f"task_{name}" for name in TASKS)),
            "class_weight",
            *SWITCHES,
            "",
            *("feature_map", "one_feature", "ask", "clear_queries", ""),
            "only_support",
            "swap",
            "names",
            "refit",
        ),
        tr("&View"): (
            *("fit", "zoom_in", "zoom_out", "equal_axes", ""),
            (tr("Open a &View"), tuple(views[:-1])),
            "fill",
            (tr("Show in the Pic&ture"), tuple(f"show_{name}" for name in DETAILS)),
            *(*OVERLAYS, ""),
            *("pin", "unpin", "hide_answers", ""),
            *appearances,
        ),
        tr("&Scene"): (
            *("next_scene", "previous_scene", "answer", "restore", ""),
            *SCENE,
            *("", "present", "screens"),
            (
                tr("When Presenting This Scene"),
                tuple(f"present_{name}" for name in presenting.CONTROLS),
            ),
            "figures",
        ),
        tr("&Lessons"): tuple(LESSONS),
        tr("&Help"): ("shortcuts", "about"),
    }
