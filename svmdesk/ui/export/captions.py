"""What is said of a model beneath its figure."""

from svmdesk.readout.summary import STATUS_NAMES
from svmdesk.tasks.catalogue import TASKS
from svmdesk.tasks.task import Outcome
from svmdesk.text import numbers, tr

_BRIEF = ("support", "errors")


def model_of(outcome: Outcome) -> str:
    return f"{tr('Kernel')}: {outcome.task.describe(outcome.scene.model)}"


def caption_of(outcome: Outcome, is_hidden: bool = False, is_brief: bool = False) -> str:
    """The model and, on a second line, its figures."""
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


def remarks_on(outcome: Outcome) -> list[str]:
    return [notice.text for notice in outcome.notices if notice.urgent]
