"""Exact, incremental support vector machines.

>>> from svmdesk import RBF, solve
>>> fit = solve(X, t, kernel=RBF(gamma=0.5), C=1.0)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svmdesk.svm.fit import Fit
    from svmdesk.svm.kernels import RBF, Laplacian, Linear, Polynomial, Sigmoid
    from svmdesk.svm.status import Status
    from svmdesk.svm.training import solve

__version__ = "0.1.0"
__all__ = ["RBF", "Fit", "Laplacian", "Linear", "Polynomial", "Sigmoid", "Status", "solve"]

_HOMES = {"Fit": "fit", "Status": "status", "solve": "training"}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `--help` and the first frame wait for neither numpy nor numba.
    if name not in __all__:
        raise AttributeError(f"module 'svmdesk' has no attribute {name!r}")
    value = globals()[name] = getattr(
        import_module(f"svmdesk.svm.{_HOMES.get(name, 'kernels')}"), name
    )
    return value
