"""What every kernel can tell the rest of the program."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from svmdesk.base.arrays import Matrix
from svmdesk.solver.formulas import INNER_PRODUCT, L1_DISTANCE, Form
from svmdesk.solver.gram import kernel_matrix
from svmdesk.svm.options import Number
from svmdesk.text import mark

NO_HARD_MARGIN = mark(
    "The sigmoid kernel has no hard margin: it can break Mercer's condition, "
    "and then nothing but C keeps α finite."
)


@dataclass(frozen=True)
class Kernel:
    """A subclass has a field for each of its `parameters`."""

    name: ClassVar[str]
    title: ClassVar[str]
    formula: ClassVar[str]
    latex: ClassVar[str]
    about_features: ClassVar[tuple[tuple[str, str], ...]] = ()  # each a reason and its LaTeX
    parameters: ClassVar[tuple[Number, ...]] = ()
    # Unless scikit-learn knows it by name: its matrix as a Python expression, of the rows A and B,
    # its parameters, `np` and `sklearn.metrics.pairwise` as `pairwise`.
    python: ClassVar[str] = ""
    # Whether every Gram matrix is positive semi-definite, so that a feature space exists.
    is_mercer: ClassVar[bool] = True
    # Whether shifting all points just shifts the solution.
    ignores_origin: ClassVar[bool] = False
    # Whether w is a direction among the features themselves.
    is_linear: ClassVar[bool] = False
    # Whether K falls from 1 towards 0 with distance.
    is_local: ClassVar[bool] = False
    # What its formula is a function of: INNER_PRODUCT, SQUARED_DISTANCE or L1_DISTANCE.
    measure: ClassVar[int] = INNER_PRODUCT
    # Whether distinct points are separable under any labels: K is strictly positive definite.
    separates_all: ClassVar[bool] = False
    # Whether K is the product of its own values along each axis.
    factorizes: ClassVar[bool] = False

    def __post_init__(self) -> None:
        for parameter in self.parameters:
            value = parameter.checked(getattr(self, parameter.name))
            object.__setattr__(self, parameter.name, value)

    @cached_property
    def form(self) -> Form:
        """Its compiled formula."""
        raise NotImplementedError

    def _form(self, kind: int, gamma: float = 1.0, coef0: float = 0.0, degree: int = 1) -> Form:
        """A formula of `solver.formulas`, with this kernel's traits."""
        traits = self.measure, self.is_mercer, self.is_local, self.separates_all, self.factorizes
        return Form(kind, gamma, coef0, degree, *traits, self.cutoff)

    @property
    def cutoff(self) -> float:
        """The value of a distance `measure` beyond which K is negligible, and may be skipped."""
        return math.inf

    @property
    def values(self) -> dict[str, float]:
        return {parameter.name: getattr(self, parameter.name) for parameter in self.parameters}

    @property
    def tuned(self) -> Number | None:
        """The parameter that Tune varies besides C."""
        return next((parameter for parameter in self.parameters if parameter.grid), None)

    def gamma_for(self, gamma: float, X: Matrix) -> float:
        """What does for the inputs X as `gamma` does for two z-scores, to a power of ten."""
        if X.shape[1] <= 2 or len(X) < 2:
            return gamma
        with np.errstate(all="ignore"):
            squares = X.var(axis=0) if self.ignores_origin else (X**2).mean(axis=0)
            size = float((np.sqrt(squares) if self.measure == L1_DISTANCE else squares).sum())
        power = round(math.log10(2 / size)) if 1e-100 < size < 1e100 else 0
        return float(f"{gamma * 10.0**power:.3g}")

    def suited_to(self, X: Matrix) -> Self:
        """With γ, if it has one, scaled for these inputs."""
        scaled = {k: self.gamma_for(v, X) for k, v in self.values.items() if k == "gamma"}
        return replace(self, **scaled)

    def grid_for(self, X: Matrix) -> tuple[float, ...]:
        """Of the `tuned` parameter."""
        assert self.tuned
        grid = self.tuned.grid
        unit = self.gamma_for(1.0, X) if self.tuned.name == "gamma" else 1
        return grid if unit == 1 else tuple(float(f"{v * unit:.3g}") for v in grid)

    @property
    def aside(self) -> tuple[str, str]:
        """A figure that follows from the parameters, and what it means."""
        return "", ""

    def between(self, A: Matrix, B: Matrix) -> Matrix:
        """(m, d) and (n, d) → (m, n)."""
        return kernel_matrix(self.form, *(np.array(rows.T, float, order="C") for rows in (A, B)))

    def in_three_dimensions(self, X: Matrix) -> Matrix | None:
        """φ of points in the plane, up to a factor, if it has just three components."""
        return None

    def exactly(self, dots: Any) -> Any:
        """K from an array of fractions xᵀx′, or None if its values are no fractions."""
        return None

    def expansion(self, d: int, most: int) -> list[tuple[Fraction, tuple[int, ...]]] | None:
        """φ, if it has at most `most` components: each one's squared factor, and its axes."""
        return None

    @property
    def sklearn_arguments(self) -> dict[str, object]:
        return {"kernel": self.between} if self.python else {"kernel": self.name, **self.values}

    @property
    def sklearn_source(self) -> str:
        """`sklearn_arguments`, for a script."""
        values = [f"{name}={value!r}" for name, value in self.values.items()]
        if self.python:
            return f"kernel=lambda {', '.join(['A', 'B', *values])}: {self.python}"
        return ", ".join([f"kernel={self.name!r}", *values])
