"""The solver in slow motion: its pair steps one at a time, and a fit for any feasible β."""

from collections.abc import Generator

import numpy as np

from svmdesk.solver import driver
from svmdesk.solver.driver import State
from svmdesk.solver.types import Iterate, Vector
from svmdesk.svm.fit import Checkpoint, Fit
from svmdesk.svm.posing import Posed
from svmdesk.svm.status import Status
from svmdesk.svm.training import Progress, optimize_from, set_up


class Stepper:
    """Variables are in the caller's order. The problem must have a solution."""

    def __init__(self, posed: Posed, start: Fit | None = None) -> None:
        ready = set_up(posed, start._checkpoint if start else None)
        assert ready
        self._posed = posed
        self._space, self.box, self.problem, warm = ready
        self.is_warm = warm is not None
        self.first_beta = warm.beta if warm else np.zeros(len(posed.t))

    def _iterate(self, beta: Vector) -> Iterate:
        return Iterate.zero(self.problem)._replace(beta=beta.copy())

    def state_at(self, beta: Vector) -> Generator[None, None, State]:
        """With a gradient that is computed afresh, and so depends on β alone."""
        state = State(self.problem, self._iterate(beta))
        yield from driver.catch_up(state)
        return state

    def fit_at(self, beta: Vector) -> Generator[None, None, Fit]:
        state = yield from self.state_at(beta)
        solution = driver.as_it_stands(state, self._space.centre)
        checkpoint = Checkpoint(self._posed, self._space, self.box, state)
        return Fit(Status.UNFINISHED, self._posed, checkpoint, solution)

    def finish_from(self, beta: Vector) -> Generator[Progress, None, Fit]:
        """The whole solver, exact steps and all. The fit counts the steps from here."""
        iterate = self._iterate(beta)
        iterate.tally["reach"] = 64
        return optimize_from(self._posed, self._space, self.box, self.problem, iterate)
