"""Setting exercises: one from its seed, a sheet of them, or one from a scene of one's own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from svmdesk.document.scene import Scene
from svmdesk.tasks.catalogue import solve_scene, task_of
from svmdesk.teaching.exam.notation import Remark, Step
from svmdesk.teaching.exam.working import working_of
from svmdesk.teaching.practice import margins, new_points, predictions, updates
from svmdesk.teaching.practice.kinds import KINDS
from svmdesk.teaching.practice.problem import LEVELS, Exercise, step
from svmdesk.text import numbers, printable, tr
from svmdesk.text.markup import escaped, plain_text

_SETTERS: dict[str, Callable[[Random, int], Exercise]] = {
    "support": margins.support,
    "hard": margins.hard,
    "alpha": margins.multipliers,
    "soft": margins.soft,
    "kernel": new_points.kernel,
    "map": new_points.feature_map,
    "smo": updates.smo,
    "remove": predictions.removal,
    "penalty": predictions.penalty,
    "gamma": predictions.gamma,
}


def problem_of(kind: str, level: int, seed: object) -> Exercise:
    problem = _SETTERS[kind](Random(f"{kind} {level} {seed}"), level)
    question = problem.question.replace("。 ", "。")  # Japanese sentences join without a space
    return replace(problem, title=tr(KINDS[kind]), question=question)


def problems_of(kind: str | None, count: int, seed: int) -> list[Exercise]:
    """All different, and in rising difficulty. With no kind, each takes its turn."""
    kinds, draw = [kind] if kind else list(KINDS), 0
    found: dict[object, Exercise] = {}
    while (k := len(found)) < count:
        level, draw = LEVELS[len(LEVELS) * k // count], draw + 1
        problem = problem_of(kinds[k % len(kinds)], level, f"{seed} {draw}")
        found.setdefault((problem.question, problem.scene.points.values.tobytes()), problem)
    return list(found.values())


def as_scene(problem: Exercise) -> Scene:
    """For a document: the question is its notes, and its points are numbered."""
    outlook = replace(problem.scene.outlook, overlays=frozenset({"label_number"}))
    title, notes, answer = problem.title, escaped(problem.question), escaped(problem.answer)
    return replace(problem.scene, outlook=outlook, title=title, notes=notes, answer=answer)


def _words(notes: str) -> str:
    return "\n".join(map(printable, plain_text(notes).splitlines()))


def _solution(scene: Scene) -> list[Step]:
    outcome = solve_scene(scene)
    working = working_of(outcome)
    steps = list(working.steps) if working else []
    if not working:
        lines = [f"{caption}: {text}" for caption, text in outcome.heading()]
        lines += [
            f"{f.caption}: {f.text}" for f in outcome.figures.values() if f.text != numbers.DASH
        ]
        lines += [notice.text for notice in outcome.notices if notice.urgent]
        remarks = [Remark(line, ()) for line in lines]
        steps.append(Step("figures", tr("The solver's result"), remarks))
    return steps + [step(tr("Answer"), _words(scene.answer))] * bool(scene.answer)


def _own_problem(scene: Scene) -> Exercise:
    """Its notes are the question, if it has any."""
    asked = _words(scene.notes) or tr("Find the support vectors, their α, and f(x).")
    return Exercise(
        replace(scene, outlook=replace(scene.outlook, extent=None)),
        f"{asked}\n{tr('Kernel')}: {task_of(scene).describe(scene.model)}",
        (),
        lambda: _solution(scene),
        title=printable(scene.title),
        is_long=True,
    )


def own_problems(scenes: Sequence[Scene]) -> list[Exercise]:
    """A lecture's pages of text are no exercises."""
    return [_own_problem(scene) for scene in [s for s in scenes if not s.is_text] or scenes]
