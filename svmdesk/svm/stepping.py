"""The solver in slow motion: its pair steps one at a time, and a fit for any feasible β."""

from collections.abc import Generator
from dataclasses import replace

from svmdesk.base.arrays import Vector
from svmdesk.solver import driver
from svmdesk.solver.types import State
from svmdesk.svm.fit import Checkpoint, Fit
from svmdesk.svm.posing import Posed
from svmdesk.svm.status import Status
from svmdesk.svm.training import Progress, optimize_from, set_up


class Stepper:
    """Variables are in the caller's order. The problem must have a solution."""

    def __init__(self, posed: Posed, start: Fit | None = None) -> None:
        cold = set_up(posed, None)
        warm = set_up(posed, start._checkpoint) if start else cold
        assert cold and warm
        self._cold, self.is_warm = cold[0], warm[1]
        self.box, self.problem = self._cold.box, self._cold.state  # which stays at β = 0
        self.first_beta = warm[0].state.beta

    def _at(self, beta: Vector) -> Checkpoint:
        state = self.problem.copy()
        state.beta[:] = beta
        return self._cold._replace(state=state)

    def state_at(self, beta: Vector) -> Generator[None, None, State]:
        """With a gradient that is computed afresh, and so depends on β alone."""
        state = self._at(beta).state
        yield from driver.catch_up(state)
        return state

    def fit_at(self, beta: Vector) -> Generator[None, None, Fit]:
        state = yield from self.state_at(beta)
        solution = driver.as_it_stands(state, self._cold.space.centre)
        return Fit(Status.UNFINISHED, self._cold.posed, self._cold._replace(state=state), solution)

    def fit_with(self, beta: Vector, b: float) -> Generator[None, None, Fit]:
        """With a b of the caller's own."""
        fit = yield from self.fit_at(beta)
        assert fit._solution and fit.b is not None
        offset = fit.offset + b - fit.b
        return replace(
            fit, _solution=fit._solution._replace(b=offset, floor=offset, ceiling=offset)
        )

    def finish_from(self, beta: Vector) -> Generator[Progress | None, None, Fit]:
        """The whole solver, exact steps and all. The fit counts the steps from here."""
        checkpoint = self._at(beta)
        checkpoint.state.tally["reach"] = 64
        return optimize_from(checkpoint, True)
