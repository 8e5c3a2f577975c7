"""Before compiled code is loaded, small problems are solved and large or hard ones wait."""

import math
import subprocess
import sys
import threading
from itertools import islice
from queue import Queue

import numpy as np
import pytest
from oracles import assert_kkt, moons

from svmdesk import RBF, solve
from svmdesk.base.slices import finish
from svmdesk.document.presets import PRESETS
from svmdesk.solver import driver
from svmdesk.solver.lowlevel import jit, plain
from svmdesk.studies.race import race
from svmdesk.svm.posing import pose
from svmdesk.svm.training import train
from svmdesk.workspace.results import Job, Phase
from svmdesk.workspace.worker import Worker


@pytest.fixture
def finish_compiling(monkeypatch):
    """The compiler is at work until this is called."""
    compiled, over = jit._compiled, threading.Event()
    monkeypatch.setattr(jit, "_compiled", {})
    monkeypatch.setattr(jit, "_over", over)

    def finish_():
        jit._compiled = compiled
        over.set()

    return finish_


def test_fma_rounds_once_and_never_raises():
    assert plain.fma(1 + 2.0**-30, 1 - 2.0**-30, -1.0) == -(2.0**-60)
    assert plain.fma(2.0**1023, 2.0, -(2.0**1023)) == 2.0**1023
    assert plain.fma(1e200, -1e200, 0.0) == plain.fma(1e200, 1e200, -math.inf) == -math.inf
    assert math.isnan(plain.fma(math.inf, 0.0, 1.0))


@pytest.mark.parametrize("limit", ["_PLAIN_VARIABLES", "_PLAIN_SLICES", "_PLAIN_MARGIN"])
def test_too_much_work_waits_and_goes_on_compiled(finish_compiling, monkeypatch, limit):
    monkeypatch.setattr(driver, limit, 1)
    X, t = moons(200)
    slices = train(pose(X, t, RBF(5), 100, None))
    assert any(jit.is_waiting() for _ in slices)
    finish_compiling()
    assert_kkt(finish(slices), X, t, 100)
    assert not jit.is_waiting()


def test_a_small_problem_does_not_wait(finish_compiling):
    X, t = moons(200)
    assert not any(jit.is_waiting() for _ in train(pose(X, t, RBF(0.5), 1, None)))
    assert_kkt(solve(X, t, RBF(0.5)), X, t, 1)


def test_the_race_waits(finish_compiling):
    slices = race(PRESETS["separable"].scene())
    assert list(islice(slices, 3)) == [None] * 3
    assert jit.is_waiting()
    slices.close()
    assert not jit.is_waiting()


def test_a_waiting_worker_says_so_and_can_be_cancelled(finish_compiling, monkeypatch):
    monkeypatch.setattr(driver, "_PLAIN_VARIABLES", 1)
    results = Queue()
    worker = Worker(results.put)
    worker.start()
    worker.submit(Job(0, 0, PRESETS["separable"].scene(), None))
    assert results.get(timeout=30).is_waiting
    worker.cancel()
    while results.get(timeout=30).phase is not Phase.STOPPED:
        pass
    worker.close()


def test_the_command_solves_a_small_file_without_numba(tmp_path):
    np.savetxt(path := tmp_path / "moons.csv", np.column_stack(moons(200)), delimiter=",")
    command = [sys.executable, "-X", "importtime", "-m", "svmdesk", "solve", path]
    done = subprocess.run([*command, "--kernel", "rbf"], capture_output=True, check=True)
    assert b"numba" not in done.stderr


def test_the_compiling_process_ends_with_its_parent(tmp_path):
    (folder := tmp_path / "work").mkdir()
    command = [sys.executable, "-m", "svmdesk.solver.lowlevel.child", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.wait() == 1
    assert not folder.exists()
