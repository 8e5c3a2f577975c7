"""What each command does. Each returns the exit status."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from svmdesk.analysis.report import Report, solve_scene
from svmdesk.cli.loading import (
    Refusal,
    about,
    check_output,
    choices_of,
    load,
    remark,
    with_model_options,
)
from svmdesk.cli.printing import as_json, as_text, explanations
from svmdesk.document.presets import PRESETS
from svmdesk.formats import document_file, files
from svmdesk.formats.choosing import ChoiceNeeded
from svmdesk.formats.exporting import EXPORTS
from svmdesk.svm.status import Status
from svmdesk.text import tr


def _exit_status(report: Report) -> int:
    return int(report.fit.status in (Status.NEEDS_TWO_CLASSES, Status.NOT_SEPARABLE))


def solve(options: Namespace) -> int:
    opened, index = load(options)
    suffix = options.save and check_output(options.save, (document_file.SUFFIX, *EXPORTS), opened)
    scene = opened.scenes[index] = with_model_options(opened.scenes[index], options)
    report = solve_scene(scene)
    if suffix:
        with about(options.save):
            export = EXPORTS.get(suffix)
            content = export.encode(report) if export else document_file.encode(opened.scenes)
            files.write(options.save, content)
    print(as_json(report) if options.json else as_text(report))
    return _exit_status(report)


def render(options: Namespace) -> int:
    opened, index = load(options)
    os.environ["QT_QPA_PLATFORM"] = "offscreen" if sys.platform == "linux" else ""

    from svmdesk.ui import figures
    from svmdesk.ui.app import application

    suffix = check_output(options.output, figures.SUFFIXES, opened)
    every_scene = suffix == ".pdf" and options.scene is None
    scenes = opened.scenes if every_scene else [opened.scenes[index]]
    application()
    with about(options.output):
        size = figures.checked_size(options.size or figures.DEFAULT_SIZE)
        reports = [solve_scene(with_model_options(scene, options)) for scene in scenes]
        files.write(options.output, figures.encode(reports, suffix, size))
    for report in reports:
        for text in explanations(report, only_urgent=True):
            remark(text)
    return min(map(_exit_status, reports))


def window(options: Namespace) -> int:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & {
        name for name, value in os.environ.items() if value
    }:
        raise Refusal(tr("There is no display. `svmdesk solve` and `svmdesk render` need none."))
    adjust = partial(with_model_options, options=options)
    first, opened, index = adjust(PRESETS["separable"].scene()), None, 0
    try:
        if options.file:
            opened, index = load(options)
            opened.scenes[index] = adjust(opened.scenes[index])
    except Refusal as refusal:
        if not isinstance(refusal.__cause__, ChoiceNeeded):
            raise

    from svmdesk.ui.app import application, run
    from svmdesk.ui.window import Window

    application()
    shown = Window([first])
    if opened:
        shown.files.adopt(opened, index)
    elif options.file:
        shown.files.ask_about(options.file, choices_of(options), adjust)
    return run(shown)


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "solve": solve,
    "render": render,
    "window": window,
}
