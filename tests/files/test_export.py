import csv
import io
import os
import runpy
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from oracles import moons
from sklearn.datasets import load_svmlight_file

from svmdesk import RBF, Linear, Polynomial, Sigmoid
from svmdesk.base.slices import finish
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.formats.exporting.kinds import EXPORTS
from svmdesk.formats.importing.choices import Choices
from svmdesk.formats.importing.scenes import import_data
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.teaching.held_out import held_out

NASTY = '=1+1 <b>&"""\'\\input{x} $\\frac$ 100%\nraise SystemExit(9)'


def exported(scene, suffix):
    return EXPORTS[suffix].encode(solve_scene(scene))


def named(positive, negative, axes=("", "")):
    return Scene(Points.of(*moons(30)), class_names=(positive, negative), column_names=axes)


@pytest.mark.parametrize(
    "scene",
    [
        named("", ""),
        named("0", "1"),
        named("不合格", "合格", ("身長", "体重")),
        named(NASTY, "-x", ("@a", "'b")),
        named("a", "b", ("2019", "2020")),
        named("NA", "?"),
        named("Cat", "cat"),
        edits.set_model(named("a", "b"), hard=True),
    ],
)
def test_csv_imports_back_to_the_same_points(scene):
    content = exported(scene, ".csv")
    assert content.startswith(b"\xef\xbb\xbf")
    back = import_data(content, Choices()).scene
    np.testing.assert_array_equal(back.points.values, scene.points.values)
    np.testing.assert_array_equal(back.points.t, scene.points.t)
    assert (back.legend_text(1), back.column_names) == (scene.legend_text(1), scene.column_names)


def test_in_csv_no_text_is_a_formula():
    content = exported(named("=cmd|x", "＋SUM(1)", ("@a", "-b")), ".csv")
    heading, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert {text[0] for text in (*heading[:2], *(row[2] for row in rows))} == {"'"}


def test_libsvm_format_is_read_by_scikit_learn():
    scene = named("a", "b")
    X, t = load_svmlight_file(io.BytesIO(exported(scene, ".libsvm")))
    np.testing.assert_array_equal(np.c_[X.toarray(), t], np.c_[scene.points.values, scene.points.t])


def test_in_latex_text_stays_text():
    table = exported(replace(PRESETS["outlier"].scene(), column_names=(NASTY, "")), ".tex").decode()
    assert r"\textbackslash{}input\{x\} \$\textbackslash{}frac\$ 100\% raise" in table
    assert r"$8$ & $+1$ & $-1.600$ & $0.200$ & $1.000$ & $-0.903$" in table
    assert table.isascii()


@pytest.mark.parametrize(
    "scene",
    [
        *(
            preset.scene()
            for name, preset in PRESETS.items()
            if name not in ("iris", "iris_all", "sine")
        ),
        *(Scene(Points.of(*moons(60)), Model(k, 3)) for k in (Polynomial(3, 0.3), Sigmoid(0.02))),
        edits.standardize(Scene(Points.of(moons(60)[0] * [1, 1e4], moons(60)[1]), Model(RBF(2)))),
        Scene(Points.of(moons(60)[0] + 2000, moons(60)[1]), Model(Linear())),
    ],
    ids=lambda scene: scene.title or scene.model.kernel.name,
)
def test_the_script_gives_our_decision_values(scene, tmp_path):
    (path := tmp_path / "scene.py").write_bytes(exported(scene, ".py"))
    theirs = runpy.run_path(str(path))["f"](scene.points.columns(scene.model.features))
    np.testing.assert_allclose(theirs, solve_scene(scene).fit.f, atol=1e-4)


def test_the_script_plots_whatever_the_names(tmp_path):
    scene = replace(named(NASTY, "b", (NASTY, NASTY)), title=NASTY)
    saving = b"plt.savefig('figure.svg')"
    (tmp_path / "scene.py").write_bytes(exported(scene, ".py").replace(b"plt.show()", saving))
    environment = os.environ | {"MPLBACKEND": "Agg"}
    output = subprocess.check_output([sys.executable, "scene.py"], cwd=tmp_path, env=environment)
    assert f"support vectors: {solve_scene(scene).rows.is_support.sum()} ".encode() in output
    assert b"input{x}" in (tmp_path / "figure.svg").read_bytes()


@pytest.mark.filterwarnings("ignore:.*non-interactive")
@pytest.mark.parametrize("preset", ["outlier", "iris", "sine"])
def test_the_script_keeps_the_test_points(preset, tmp_path, capsys):
    scene = edits.hold_out(PRESETS[preset].scene(), 0.5, 1)
    (path := tmp_path / "scene.py").write_bytes(exported(scene, ".py"))
    assert (
        runpy.run_path(str(path), run_name="__main__")["X_test"].tolist()
        == scene.test_points.columns(scene.model.features).tolist()
    )
    test = finish(held_out(solve_scene(scene))).test
    ours = np.mean((test.predicted - test.truth) ** 2) if preset == "sine" else test.is_wrong.sum()
    assert float(capsys.readouterr().out.split()[-1]) == pytest.approx(ours, rel=1e-4)


def test_the_script_says_when_it_can_differ():
    square = Scene(Points.of([[0, 0], [0, 1], [2, 0], [2, 1]], [1, 1, -1, -1]))
    assert "not unique" in exported(square, ".py").decode()
    assert "sigmoid makes" in exported(edits.set_kernel(square, Sigmoid()), ".py").decode()
    assert b"may differ" not in exported(PRESETS["separable"].scene(), ".py")
