"""`svmdesk work`."""

import os
import sys
from argparse import Namespace
from fractions import Fraction

from svmdesk.cli import printing
from svmdesk.cli.loading import Refusal, about, check_output, load, remark, with_model_options
from svmdesk.document.model import Model
from svmdesk.formats import files
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.teaching.catalogue import VIEWS
from svmdesk.teaching.exam import source
from svmdesk.teaching.exam.working import Working, why_no_working, working_of
from svmdesk.text import numbers


def _as_data(working: Working, model: Model) -> dict[str, object]:
    is_exact = isinstance(working.b, Fraction)
    return {
        "exact": is_exact,
        "alpha": list(map(str, working.alpha)),
        "w": list(map(str, working.w)) if working.w and model.kernel.is_linear else None,
        "b": str(working.b),
        "C": "inf" if model.hard else str(numbers.as_typed(model.C)),
        "xi": list(map(str, working.xi)),
        "steps": [
            {
                "title": step.title,
                "latex": source.formulas_of(step),
                "text": [words for words, _ in step.remarks if words],
            }
            for step in working.steps
        ],
    }


def _as_pdf(working: Working) -> bytes:
    os.environ["QT_QPA_PLATFORM"] = "offscreen" if sys.platform == "linux" else ""

    from svmdesk.ui.export.pages import TEXT_WIDTH, flowed_pdf
    from svmdesk.ui.painting.prose import blocks_of
    from svmdesk.ui.shell.app import application

    application()
    return flowed_pdf(blocks_of(working.steps, TEXT_WIDTH, 14))


def work(options: Namespace) -> int:
    opened, index = load(options)
    suffix = options.output and check_output(options.output, (".pdf", ".tex"), opened)
    scene = with_model_options(opened.scenes[index], options)
    if obstacle := VIEWS["worked"].obstacle(scene):
        raise Refusal(obstacle)
    outcome = solve_scene(scene)
    outcome = outcome.binary or outcome
    if not (working := working_of(outcome)):
        reasons = [] if outcome.fit.has_solution else printing.explanations(outcome, True)
        for text in reasons or [why_no_working(outcome)]:
            remark(text)
        return 1
    if suffix:
        with about(options.output):
            is_pdf = suffix == ".pdf"
            content = _as_pdf(working) if is_pdf else source.as_document(working.steps).encode()
            files.write(options.output, content)
    if options.json:
        printing.print_json(_as_data(working, scene.model))
    elif not suffix:
        print(source.as_latex(working.steps), end="")
    return 0
