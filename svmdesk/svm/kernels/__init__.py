"""The kernels."""

from svmdesk.svm.kernels.kernel import NO_HARD_MARGIN, Kernel
from svmdesk.svm.kernels.standard import KERNELS, RBF, Laplacian, Linear, Polynomial, Sigmoid

__all__ = [
    "KERNELS",
    "NO_HARD_MARGIN",
    "RBF",
    "Kernel",
    "Laplacian",
    "Linear",
    "Polynomial",
    "Sigmoid",
]
