import threading
import tracemalloc
from queue import Queue

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import moons

from svmdesk import RBF
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.formats.document.document_file import encode
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.workspace.results import Job, Phase, Result
from svmdesk.workspace.worker import Worker
from svmdesk.workspace.workspace import Workspace

EDITS = [
    lambda s: edits.add(s, [[len(s.points), 0.1]], -1),
    lambda s: edits.remove(s, s.points.ids[1::3]),
    lambda s: edits.move(s, s.points.ids[:2], s.points.values[:2] * 1.1),
    lambda s: edits.flip(s, s.points.ids[-1:]),
    lambda s: edits.set_model(s, C=2 * s.model.C),
    lambda s: edits.substitute(s, PRESETS["xor"].scene()),
    edits.standardize,
]


def fresh(jobs=None):
    return Workspace(([] if jobs is None else jobs).append, [PRESETS["separable"].scene()])


def state_of(space):
    return encode(space.scenes), space.scene.points.ids.tolist()


def solved(job):
    return Result(job, Phase.EXACT, solve_scene(job.scene))


@given(st.lists(st.sampled_from(EDITS), max_size=12))
def test_undo_and_redo_retrace_every_state(steps):
    space = fresh()
    states = [state_of(space)]
    for step in steps:
        space.edit(step)
        states += [state] if (state := state_of(space)) != states[-1] else []
    for state in states[-2::-1]:
        space.undo()
        assert state_of(space) == state
    assert not space.history.can_undo
    for state in states[1:]:
        space.redo()
        assert state_of(space) == state


def test_the_history_keeps_only_what_changed():
    space = Workspace(lambda job: None, [Scene(Points.of(*moons(20_000)))])
    tracemalloc.start()
    for point in range(200):
        space.edit(lambda scene, point=point: edits.move(scene, [point], [0, 0]))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 2e6  # copies would hold 64 MB


def test_the_limit_on_points_is_said_and_nothing_changes():
    space = fresh()
    space.edit(lambda scene: edits.add(scene, np.zeros((100_000, 2)), 1))
    assert "100,000" in space.complaint
    assert len(space.scene.points) == 14


def test_a_trailing_result_is_provisional_and_joined_by_id():
    space = fresh(jobs := [])
    space.edit(lambda scene: edits.add(edits.remove(scene, [0]), [[9, 9]], 1))
    space.accept(old := solved(jobs[0]))
    assert not space.is_current
    np.testing.assert_array_equal(space.rows.alpha, [*old.outcome.rows.alpha[1:], np.nan])


def test_stale_and_foreign_results_are_dropped():
    space = fresh(jobs := [])
    space.edit(EDITS[0])
    space.accept(newest := solved(jobs[1]))
    space.accept(solved(jobs[0]))
    assert space.result is newest
    space.open([Scene()])
    space.accept(newest)
    assert space.binary is None


@pytest.fixture
def worker():
    results = Queue()
    worker = Worker(results.put)
    worker.start()
    yield worker, results
    worker.close()
    assert "svmdesk solver" not in [thread.name for thread in threading.enumerate()]


def test_a_newer_job_overtakes_a_long_one(worker):
    worker, results = worker
    worker.submit(Job(1, 1, Scene(Points.of(*moons(50_000)), Model(RBF(30), 1e4)), None))
    assert results.get(timeout=30).phase is Phase.SOLVING
    worker.submit(Job(1, 2, PRESETS["separable"].scene(), None))
    while (result := results.get(timeout=30)).job.serial == 1:
        assert result.phase is Phase.SOLVING
    assert result.outcome.figures["width"].text == "2.137"
