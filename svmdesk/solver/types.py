"""The solver's data."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmdesk.base.arrays import Indices, Matrix, Vector
from svmdesk.solver.formulas import Form as Form
from svmdesk.solver.lowlevel.jit import spliced

EPS = 2.0**-53
TOLERANCE = 1e-6  # the KKT violation that is promised
FINE = 1e-12  # the gap aimed at: exact steps reach it for nothing, and it pins α down
LEAST_NORM_UP_TO = 500  # variables


class Problem(NamedTuple):
    form: Form
    points: Matrix  # (d, n): a column per variable, so that loops over variables vectorize
    y: Vector
    lo: Vector
    hi: Vector
    size: Vector  # the scale of each variable's kernel values: K(x, x) unless K is indefinite
    sum: float  # what Σβ must be


TALLY = np.dtype(
    [
        ("pair_steps", np.int64),
        ("exact_steps", np.int64),
        ("warm", np.bool_),  # it began from an earlier solution
        ("small_edit", np.bool_),  # and the problem has changed little since
        ("plain", np.bool_),  # plain SMO: no exact steps
        ("b", np.float64),
        ("gap", np.float64),  # max g where β can rise − min g where it can fall
        ("drift", np.float64),  # Σ δ²·size over all that went into g, which sets its rounding
        ("coarseness", np.float64),  # further roundings in each term of g: see products.py
        ("reach", np.int64),  # bound variables to take into the next working set, per side
        ("guided", np.bool_),  # the next working set is chosen by `Iterate.guide`
        ("credit", np.float64),  # work of the pair steps less that of the exact steps
        ("unfactored", np.float64),  # work that a factor would have spared, over a run of edits
        ("best_gap", np.float64),
        ("best_objective", np.float64),
        ("idle_rounds", np.int64),
        ("stalls", np.int64),  # times that progress ceased with the gap far above rounding
        ("sum", np.float64),  # what Σβ must be: 0, but for one class
        ("total", np.float64),  # what Σ|β| must be, if there is a stiffness: see total.py
        ("stiffness", np.float64),
        ("level", np.float64),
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


Y, LO, HI, SIZE, BETA, PUSHED, G, G_LOW, GUIDE = range(9)


class State(NamedTuple):
    """A `Problem` and an `Iterate` as Python holds them. Their vectors are the rows of one
    array, because on a small scene making and passing an array costs as much as using it.
    """

    form: Form
    points: Matrix
    rows: Matrix
    w: Matrix
    tally: Tally

    @staticmethod
    def empty(form: Form, points: Matrix) -> "State":
        """For `starts.fill` to fill."""
        d, n = points.shape
        return State(form, points, np.empty((GUIDE + 1, n)), np.empty((2, d)), np.zeros(1, TALLY))

    def copy(self) -> "State":
        return State(self.form, self.points, self.rows.copy(), self.w.copy(), self.tally.copy())

    @property
    def steps(self) -> int:
        return int(self.tally[0]["pair_steps"] + self.tally[0]["exact_steps"])

    @property
    def y(self) -> Vector:
        return np.asarray(self.rows[Y])

    @property
    def lo(self) -> Vector:
        return np.asarray(self.rows[LO])

    @property
    def hi(self) -> Vector:
        return np.asarray(self.rows[HI])

    @property
    def size(self) -> Vector:
        return np.asarray(self.rows[SIZE])

    @property
    def beta(self) -> Vector:
        return np.asarray(self.rows[BETA])

    @property
    def g(self) -> Vector:
        return np.asarray(self.rows[G])

    @property
    def g_low(self) -> Vector:
        return np.asarray(self.rows[G_LOW])

    @property
    def guide(self) -> Vector:
        return np.asarray(self.rows[GUIDE])


@spliced
def unpack(state: State) -> tuple[Problem, Iterate]:
    form, points, rows, w, tally = state
    return (
        Problem(form, points, rows[Y], rows[LO], rows[HI], rows[SIZE], tally[0]["sum"]),
        Iterate(rows[BETA], rows[PUSHED], rows[G], rows[G_LOW], rows[GUIDE], w, tally),
    )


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
    pending: Vector  # changes of β that g has yet to receive
    rows: Matrix
    slot: Indices  # where in `rows` each variable's row is, or −1; last, how many are in use
    stiffness: float  # 0, but for the ν models: see total.py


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
