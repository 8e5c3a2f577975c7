"""What each command does. Each returns the exit status."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from svmdesk.base.display import has_display
from svmdesk.base.slices import finish
from svmdesk.cli import printing
from svmdesk.cli.arguments import TUNED_OPTIONS, TUNED_PARAMETERS
from svmdesk.cli.loading import (
    Refusal,
    about,
    check_output,
    choices_of,
    load,
    piped_scene,
    remark,
    with_model_options,
)
from svmdesk.cli.problems import problems
from svmdesk.cli.working import work
from svmdesk.document import edits
from svmdesk.document.presets import PRESETS
from svmdesk.formats import files
from svmdesk.formats.document import document_file
from svmdesk.formats.exporting.kinds import EXPORTS
from svmdesk.formats.importing.choices import ChoiceNeeded
from svmdesk.studies import tuning
from svmdesk.studies.trace import tracing
from svmdesk.studies.validation import Plan, why_not_tunable
from svmdesk.svm.options import Number
from svmdesk.svm.status import Status
from svmdesk.tasks.catalogue import solve_scene, task_of
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import VIEWS
from svmdesk.text import printable, tr


def _exit_status(outcome: Outcome) -> int:
    return int(
        outcome.status in (Status.NEEDS_TWO_CLASSES, Status.NOT_SEPARABLE, Status.UNUSABLE_NU)
    )


def solve(options: Namespace) -> int:
    opened, index = load(options)
    suffix = options.save and check_output(options.save, (document_file.SUFFIX, *EXPORTS), opened)
    scene = opened.scenes[index] = with_model_options(opened.scenes[index], options)
    if options.trace and VIEWS["smo"].obstacle(scene):
        raise Refusal(tr("--trace needs two classes, and C."))
    outcome = solve_scene(scene)
    if suffix:
        with about(options.save):
            export = EXPORTS.get(suffix)
            content = export.encode(outcome) if export else document_file.encode(opened.scenes)
            files.write(options.save, content)
    trace = (
        finish(tracing(outcome.binary.scene))
        if options.trace and outcome.binary and outcome.binary.fit.has_solution
        else None
    )
    if options.json:
        printing.print_json(
            printing.as_data(outcome, opened.imported)
            | (printing.trace_as_data(trace) if options.trace else {})
        )
    else:
        print(
            printing.as_text(outcome, opened.imported)
            + (printing.trace_as_text(trace) if trace else "")
        )
    return _exit_status(outcome)


def _checked_grid(parameter: Number, values: list[float] | None) -> list[float] | None:
    try:
        return values and [parameter.checked(value) for value in values]
    except ValueError as error:
        raise Refusal(str(error)) from error


def tune(options: Namespace) -> int:
    opened, index = load(options)
    options.kernel = options.kernel or (None if opened.is_document else "rbf")
    scene = with_model_options(opened.scenes[index], options)
    parameter, grids = (
        scene.model.kernel.tuned,
        {name: getattr(options, f"{name}_grid") for name in TUNED_PARAMETERS},
    )
    values = _checked_grid(parameter, grids.pop(parameter.name)) if parameter else None
    for name in (name for name, given in grids.items() if given):
        remark(
            tr(
                "--{name} has no effect with the {kernel} kernel.",
                name=f"{name}-grid",
                kernel=scene.model.kernel.name,
            )
        )
    given = {n: v for n in ("score", "folds") if (v := getattr(options, n)) is not None}
    scene = edits.set_outlook(scene, search=scene.outlook.search._replace(**given))
    if Plan.of(scene).measure.ranks:
        scene = scene.binary or scene
    option = task_of(scene).tuned
    rows = _checked_grid(option, getattr(options, f"{option.name}_grid"))
    blank = tuning.Tuning.blank(scene, rows, values)
    unused = [f"{name}_grid" for name in TUNED_OPTIONS if name != option.name]
    for name in unused + ["score"] * (not blank.measure.label):
        if getattr(options, name):
            remark(tr("--{name} has no effect on this task.", name=name.replace("_", "-")))
    if obstacle := why_not_tunable(scene):
        remark(f"{options.file}: {obstacle}")
        return 1
    if blank.plan.shortfall:
        remark(blank.plan.shortfall)
    *_, result = filter(None, tuning.tune(scene, blank))
    if options.json:
        printing.print_json(printing.tuning_as_data(result))
    else:
        if opened.imported:
            print(printable(opened.imported.summary))
        print(printing.tuning_as_text(result))
    return 0


def render(options: Namespace) -> int:
    options.view = options.view if options.compare is None else "compare"
    opened, index = load(options)
    os.environ["QT_QPA_PLATFORM"] = "offscreen" if sys.platform == "linux" else ""

    from svmdesk.cli import publishing
    from svmdesk.ui.export import figures
    from svmdesk.ui.shell.app import application

    suffix = check_output(options.output, (*figures.SUFFIXES, ".gif", ".html"), opened)
    publishing.check_options(options, suffix)
    every_scene = suffix in (".pdf", ".html") and options.scene is None
    if options.view in VIEWS and (switch := VIEWS[options.view].switch):
        setattr(options, switch.name, True)
    scenes = opened.scenes if every_scene else [opened.scenes[index]]
    application()
    with about(options.output):
        given = figures.checked_size(options.size) if options.size else None
        outcomes = [solve_scene(with_model_options(scene, options)) for scene in scenes]
        size = given or figures.natural_size(options.view, outcomes[0].scene) * 2
        has_words = any(scene.notes or scene.answer for scene in scenes)
        is_handout = every_scene and has_words and options.view == "canvas" and not options.size
        if is_handout or suffix not in figures.SUFFIXES:
            content = publishing.encode([outcome.scene for outcome in outcomes], suffix, options)
        else:
            content = figures.encode(outcomes, suffix, size, options.view, options.answers)
        files.write(options.output, content)
    for outcome in outcomes:
        for text in printing.explanations(outcome, only_urgent=True):
            remark(text)
    return min(map(_exit_status, outcomes))


def window(options: Namespace) -> int:
    if not has_display():
        raise Refusal(tr("There is no display. `svmdesk solve` and `svmdesk render` need none."))

    from svmdesk.ui.look import appearance
    from svmdesk.ui.look.preferences import Preferences
    from svmdesk.ui.shell.app import application, run
    from svmdesk.ui.shell.window import Window

    application()
    remembered = appearance.Appearance.remembered(Preferences())
    appearance.apply(remembered._replace(language=options.lang or remembered.language))
    adjust = partial(with_model_options, options=options)
    first, opened, index = adjust(PRESETS["separable"].scene()), None, 0
    complaint = ""
    try:
        if is_piped := str(options.file) == "-":
            first = adjust(piped_scene())
        elif options.file:
            opened, index = load(options)
    except Refusal as refusal:
        # A file that was double-clicked has no terminal to say this in.
        if not isinstance(refusal.__cause__, ChoiceNeeded):
            remark(complaint := str(refusal))
    if opened:
        opened.scenes[index] = adjust(opened.scenes[index])
    shown = Window([first], options.lang)
    if opened:
        shown.files.adopt(opened, index)
    elif complaint:
        shown.workspace.complain(complaint)
    elif options.file and not is_piped:
        shown.files.ask_about(options.file, choices_of(options), adjust, options.test)
    return run(shown)


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "solve": solve,
    "work": work,
    "render": render,
    "tune": tune,
    "problems": problems,
    "window": window,
}
