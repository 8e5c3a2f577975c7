"""Exact, incremental support vector machines.

>>> from svmdesk import RBF, solve
>>> fit = solve(X, t, kernel=RBF(gamma=0.5), C=1.0)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svmdesk.estimators.classifiers import SVC, NuSVC
    from svmdesk.estimators.one_class import OneClassSVM
    from svmdesk.estimators.regressors import SVR, NuSVR
    from svmdesk.estimators.showing import show
    from svmdesk.svm.fit import Fit
    from svmdesk.svm.kernels import RBF, Laplacian, Linear, Polynomial, Sigmoid
    from svmdesk.svm.status import Status
    from svmdesk.svm.training import solve

__version__ = "0.1.0"
__all__ = [
    "RBF",
    "SVC",
    "SVR",
    "Fit",
    "Laplacian",
    "Linear",
    "NuSVC",
    "NuSVR",
    "OneClassSVM",
    "Polynomial",
    "Sigmoid",
    "Status",
    "show",
    "solve",
]

_HOMES = {
    **dict.fromkeys(("SVC", "NuSVC"), "estimators.classifiers"),
    **dict.fromkeys(("SVR", "NuSVR"), "estimators.regressors"),
    "OneClassSVM": "estimators.one_class",
    "show": "estimators.showing",
    "Fit": "svm.fit",
    "Status": "svm.status",
    "solve": "svm.training",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `--help` and the first frame wait for neither numpy nor numba.
    if name not in __all__:
        raise AttributeError(f"module 'svmdesk' has no attribute {name!r}")
    home = import_module(f"svmdesk.{_HOMES.get(name, 'svm.kernels')}")
    value = globals()[name] = getattr(home, name)
    return value
