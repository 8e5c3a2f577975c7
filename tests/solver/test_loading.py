"""The solver is compiled all at once, and its source is left as it is."""

import subprocess
import sys
from types import FunctionType

import numpy as np
import pytest

from svmdesk import RBF
from svmdesk.solver import gram, pair
from svmdesk.solver.lowlevel import jit

IMPORT_EVERYTHING = """
import importlib, pkgutil, sys, svmdesk.solver, svmdesk.svm
for package in (svmdesk.solver, svmdesk.svm):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if not module.name.endswith(".compiler"):
            importlib.import_module(module.name)
assert "numba" not in sys.modules
"""

FIRST_USE_IN_THREADS = """
from concurrent.futures import ThreadPoolExecutor
from svmdesk import solve
from svmdesk.solver.lowlevel import jit
with ThreadPoolExecutor(4) as pool:
    fits = list(pool.map(lambda _: solve([[0], [1]] * 1000, [1, -1] * 1000), range(4)))
assert all(fit.status == "optimal" for fit in fits)
assert "fit_logistic" in {function.__name__ for function in jit._compiled}
assert all(entry.stats.cache_hits for entry in jit._compiled.values())
"""


def test_importing_loads_no_numba():
    subprocess.run([sys.executable, "-c", IMPORT_EVERYTHING], check=True)


def test_a_second_start_reads_every_entry_from_the_cache():
    jit.load()
    subprocess.run([sys.executable, "-c", FIRST_USE_IN_THREADS], check=True)


def test_loading_leaves_the_source_uncompiled():
    jit.load()
    assert isinstance(pair.pair_step, FunctionType)
    assert isinstance(pair.pair_step.__globals__["extremes"], FunctionType)


def test_a_strided_array_is_refused():
    strided = np.ones((2, 6))[:, ::2]
    with pytest.raises(TypeError):
        gram.kernel_matrix(RBF().form, strided, strided)
