"""Commands for files, scenes, lessons and presenting."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction

from svmdesk.document.outlook import Presenting
from svmdesk.document.scene import Scene
from svmdesk.formats.document.lessons import LESSONS
from svmdesk.formats.exporting.kinds import EXPORTS
from svmdesk.text import tr
from svmdesk.ui.shell import presenting
from svmdesk.ui.shell.commands.command import STANDARD, Command
from svmdesk.ui.shell.commands.hosts import FileHost, LectureHost


def files(window: FileHost) -> Iterator[Command]:
    documents, exports, space = window.files, window.exports, window.workspace
    yield Command("new", tr("&New"), documents.new, (STANDARD.New,))
    yield Command("open", tr("&Open…"), documents.browse, (STANDARD.Open,))
    yield Command(
        "import", tr("&Import with Options…"), lambda: documents.browse(with_chooser=True)
    )
    yield Command("import_test_points", "", documents.browse_for_test_points)
    yield Command("save", tr("&Save"), documents.save, (STANDARD.Save,))
    yield Command("save_as", tr("Save &As…"), documents.save_as, (STANDARD.SaveAs, "Ctrl+Shift+S"))
    yield Command("save_for_students", tr("Save a Copy for Students…"), documents.save_for_students)
    yield Command("copy_scene", tr("Copy the Scene"), documents.copy_scene)
    yield Command("paste_scene", tr("Paste a Scene"), documents.paste_scene)
    yield Command("paste", tr("&Paste Data"), documents.paste, (STANDARD.Paste,))
    yield Command("figure", tr("Export &Figure…"), exports.export_figure, ("Ctrl+E",))
    yield Command("copy_image", tr("Copy &Image"), exports.copy_image, ("Ctrl+Shift+C",))
    for suffix, export in EXPORTS.items():
        text = tr("Export {kind}…", kind=tr(export.title))
        yield Command(f"export{suffix}", text, partial(exports.export, suffix))
    yield Command(
        "next_scene",
        tr("&Next Scene"),
        lambda: space.turn_to(space.index + 1),
        ("PgDown",),
        lambda: space.index + 1 < len(space.scenes),
        keeps_keys=True,
    )
    yield Command(
        "previous_scene",
        tr("&Previous Scene"),
        lambda: space.turn_to(space.index - 1),
        ("PgUp",),
        lambda: space.index > 0,
        keeps_keys=True,
    )
    yield Command("handout", tr("Export &Handout…"), exports.export_handout)
    yield Command(
        "handout_with_answers",
        tr("Export Handout with Answers…"),
        partial(exports.export_handout, with_answers=True),
    )
    yield Command("homework", tr("Export Homework…"), exports.export_homework)
    yield Command("animation", tr("Export Animation…"), exports.export_animation)
    yield Command("web_page", tr("Export Web Page…"), exports.export_web_page)
    yield Command(
        "web_page_with_answers",
        tr("Export Web Page with Answers…"),
        partial(exports.export_web_page, with_answers=True),
    )
    yield Command(
        "quit", tr("&Quit"), window.close, (STANDARD.Quit, "Ctrl+Q"), role=QAction.MenuRole.QuitRole
    )


def lecturing(window: LectureHost) -> Iterator[Command]:
    space = window.workspace

    def move(by: int) -> None:
        space.move_scene(space.index, space.index + by)

    def restore() -> None:
        space.restore_prepared()
        window.choose_label(1.0)

    def reveal() -> None:
        is_wanted = not space.transient.reveals_answer
        space.reveal(is_wanted or space.transient.reveals_solution, is_wanted)

    def is_changed(control: str) -> bool:
        return bool(getattr(space.scene.presenting, control) != getattr(Presenting(), control))

    def switch(control: str) -> None:
        old = space.scene.presenting
        new = old._replace(**{control: not getattr(old, control)})  # type: ignore[arg-type]
        space.edit(lambda scene: replace(scene, presenting=new))

    yield Command(
        "add_scene", tr("&Add a Scene"), lambda: space.add_scene(Scene()), ("Ctrl+M",), short="+"
    )
    yield Command(
        "duplicate_scene",
        tr("D&uplicate the Scene"),
        lambda: space.add_scene(space.scene),
        ("Ctrl+D",),
    )
    yield Command(
        "rename_scene",
        tr("&Rename the Scene"),
        lambda: window.strip.rename(),
        enabled=lambda: not window.is_presenting,
    )
    yield Command(
        "notes", tr("&Edit the Notes"), lambda: window.strip.toggle_editing(), short=tr("Done")
    )
    yield Command(
        "text_alone",
        tr("Text Alone"),
        lambda: space.edit(lambda scene: replace(scene, is_text=not scene.is_text)),
        checked=lambda: space.scene.is_text,
    )
    yield Command(
        "earlier", tr("Move the Scene Earlier"), partial(move, -1), enabled=lambda: space.index > 0
    )
    yield Command(
        "later",
        tr("Move the Scene Later"),
        partial(move, 1),
        enabled=lambda: space.index + 1 < len(space.scenes),
    )
    yield Command(
        "delete_scene",
        tr("&Delete the Scene"),
        space.remove_scene,
        enabled=lambda: len(space.scenes) > 1,
    )
    yield Command(
        "present",
        tr("Pre&sent"),
        lambda: window.present(not window.is_presenting),
        ("F5", "Shift+F5"),
    )
    yield Command("restore", tr("Restore the Scene as Prepared"), restore, ("R",))
    yield Command(
        "answer",
        tr("Show the Ans&wer"),
        reveal,
        ("A",),
        lambda: space.scene.answer,
        lambda: space.transient.reveals_answer,
        tr("Answer"),
    )
    for name, text in presenting.CONTROLS.items():
        yield Command(
            f"present_{name}", tr(text), partial(switch, name), checked=partial(is_changed, name)
        )
    for number, (name, title) in enumerate(LESSONS.items(), 1):
        key = f"{number // 10 or ''}&{number % 10}"
        yield Command(name, f"{key}  {tr(title)}", partial(window.files.open_lesson, name))
