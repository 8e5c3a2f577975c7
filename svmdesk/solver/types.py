"""The solver's data. Importing this module does not load numba."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# The metadata is the dtype and the number of dimensions: `jit.entry` compiles for exactly these.
Vector = Annotated[NDArray[np.float64], np.float64, 1]
Matrix = Annotated[NDArray[np.float64], np.float64, 2]
Indices = Annotated[NDArray[np.int64], np.int64, 1]
Mask = Annotated[NDArray[np.bool_], np.bool_, 1]

EPS = 2.0**-53
FINE = 1e-12  # the gap aimed at: exact steps reach it for nothing, and it pins α down
LEAST_NORM_UP_TO = 500  # variables

DOT, POWER, GAUSSIAN, TANH = range(4)


class Form(NamedTuple):
    """How a kernel value is computed from two columns of points.

    With DOT the columns are explicit features, and `degree` counts the products behind each.
    """

    kind: int
    gamma: float = 1.0
    coef0: float = 0.0
    degree: int = 1


class Problem(NamedTuple):
    form: Form
    points: Matrix  # (d, n): a column per variable, so that loops over variables vectorize
    y: Vector
    lo: Vector
    hi: Vector
    size: Vector  # the scale of each variable's kernel values: K(x, x) unless K is indefinite


TALLY = np.dtype(
    [
        ("pair_steps", np.int64),
        ("exact_steps", np.int64),
        ("warm", np.bool_),  # it began from an earlier solution
        ("b", np.float64),
        ("gap", np.float64),  # max g where β can rise − min g where it can fall
        ("drift", np.float64),  # Σ δ²·size over all that went into g, which sets its rounding
        ("reach", np.int64),  # bound variables to take into the next working set, per side
        ("guided", np.bool_),  # the next working set is chosen by `Iterate.guide`
        ("credit", np.float64),  # work of the pair steps less that of the exact steps
        ("best_gap", np.float64),
        ("best_objective", np.float64),
        ("idle_rounds", np.int64),
    ],
    align=True,
)
Tally = Annotated[NDArray[Any], TALLY, 1]


class Iterate(NamedTuple):
    """A feasible β and its gradient, which may lag so that work can stop at any time."""

    beta: Vector
    pushed: Vector  # the β that g belongs to
    g: Vector
    g_low: Vector  # what rounding cut off g
    guide: Vector  # a guess at the optimal g
    w: Matrix  # (2, d), DOT only: Σ pushed·points, and what rounding cut off it
    tally: Tally  # one record

    @staticmethod
    def zero(problem: Problem) -> "Iterate":
        d, n = problem.points.shape
        return Iterate(
            np.zeros(n),
            np.zeros(n),
            problem.y.copy(),
            np.zeros(n),
            np.zeros(n),
            np.zeros((2, d)),
            np.zeros(1, TALLY),
        )

    @property
    def steps(self) -> int:
        return int(self.tally[0]["pair_steps"] + self.tally[0]["exact_steps"])

    def copy(self) -> "Iterate":
        return Iterate(*[array.copy() for array in self])


class Block(NamedTuple):
    """The problem restricted to a working set, with kernel rows made as they are needed."""

    form: Form
    points: Matrix
    beta: Vector
    g: Vector
    lo: Vector
    hi: Vector
    size: Vector
    diagonal: Vector
    owed: Vector  # changes of β that g has yet to receive
    rows: Matrix
    slot: Indices  # where in `rows` each variable's row is, or −1; last, how many are in use


class Basis(NamedTuple):
    """Free variables on which the objective is strictly convex, given Σβ = 0.

    The first member absorbs the equality. RᵀR is the Gram matrix of φ(member) − φ(first) over
    the others, and R is upper triangular.
    """

    R: Matrix
    members: Indices
    length: Indices  # one element: how many members there are
    direction: Vector
    scratch: Vector

    @staticmethod
    def empty(capacity: int) -> "Basis":
        return Basis(
            np.empty((capacity, capacity)),
            np.empty(capacity, np.int64),
            np.zeros(1, np.int64),
            np.empty(capacity + 1),
            np.empty(capacity + 1),
        )

    def grown(self, capacity: int) -> "Basis":
        basis, count = Basis.empty(capacity), self.length[0]
        basis.R[:count, :count] = self.R[:count, :count]
        basis.members[:count] = self.members[:count]
        basis.length[0] = count
        return basis
