"""What is said of a model beneath its figure."""

from svmdesk.readout.summary import STATUS_NAMES
from svmdesk.tasks.catalogue import TASKS
from svmdesk.tasks.task import Outcome
from svmdesk.teaching.catalogue import replaces_canvas
from svmdesk.teaching.compare.variants import shared_settings
from svmdesk.text import numbers, tr

_BRIEF = ("support", "errors")


def model_of(outcome: Outcome) -> str:
    return f"{tr('Kernel')}: {outcome.task.describe(outcome.scene.model)}"


def caption_of(
    outcome: Outcome, is_hidden: bool = False, is_brief: bool = False, view: str = "canvas"
) -> str:
    """The model and, on a second line, its figures. Panels state their own."""
    if replaces_canvas(view):
        shared = ", ".join(shared_settings(outcome.scene))
        return shared and tr("Every SVM here: {settings}", settings=shared)
    first = f"{tr(TASKS[outcome.scene.model.task].title)}  ·  {model_of(outcome)}"
    if is_hidden:
        return first
    if not outcome.has_solution:
        status = tr(STATUS_NAMES[outcome.status])
        return f"{first}\n{tr('There is no solution: {status}.', status=status)}"
    listed = [
        f"{each.caption} {each.text}".replace(" ", "\u00a0")
        for key, each in outcome.figures.items()
        if each.text != numbers.DASH and (key in _BRIEF or not is_brief)
    ]
    return f"{first}\n{'  ·  '.join(listed)}"


def full_caption_of(outcome: Outcome, is_hidden: bool, view: str = "canvas") -> str:
    """With what a banner would say."""
    notices = () if is_hidden or replaces_canvas(view) else outcome.notices
    remarks = (notice.text for notice in notices if notice.urgent)
    return "\n".join([caption_of(outcome, is_hidden, view=view), *remarks])
