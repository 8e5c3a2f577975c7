import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC, SVR, NuSVC, NuSVR, OneClassSVM

from svmdesk.base.slices import finish
from svmdesk.cli import main
from svmdesk.document import edits
from svmdesk.document.feature_map import FeatureMap, MapError
from svmdesk.document.outlook import Extent
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.field.grids import Viewport
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.formats.exporting.script import as_script
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.teaching.lift import lift_of
from svmdesk.teaching.queries import written_sum

VIEW = Viewport(Extent((-4.03, 4.1), (-3.0, 3.0)), 400, 300)


def mapped(scene, text):
    scene = PRESETS[scene].scene() if isinstance(scene, str) else scene
    return edits.set_model(scene, feature_map=FeatureMap.parse(text))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("x1^2 + x2^2, -x1^2, 2^x1^2", [13, -4, 16]),
        ("（ｘ１，　x₂²−１）", [2, 8]),
        ("2x1, x1x2, 3(x1+1), x₁⁻¹, √4 x2, ln(e), 1e1,", [4, 6, 9, 0.5, 6, 1, 10]),
    ],
)
def test_what_people_type(text, values):
    assert FeatureMap.parse(text).of(np.array([[2.0, 3.0]]))[0] == pytest.approx(values)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("x1, open(x2)", "“open” at character 5"),
        ("x1.real", "character 3"),
        ("x1 + * 2", "character 6"),
        ("x1, (x2", "character 5"),
        ("sin(x1, x2)", "character 7"),
        ("sin x1", "needs"),
        ("x1 +", "follow"),
        ("x0", "character 2"),
        ("-" * 300 + "1", "too long"),
    ],
)
def test_a_mistake_is_placed(text, said):
    with pytest.raises(MapError, match=said):
        FeatureMap.parse(text)


def test_any_text_is_a_map_or_gets_a_sentence():
    random = np.random.default_rng(0)
    parts = ["x1", "x2", "sin", *"()(),,+-*/^²⁻√2.e ９①"]
    for _ in range(5000):
        try:
            typed = FeatureMap.parse("".join(random.choice(parts, random.integers(7))))
        except MapError:
            continue
        assert typed.of(np.ones((1, 2))).shape == (1, len(typed.names))


def test_the_lift_has_scikit_learns_plane():
    scene = mapped("rings_linear", "x1, x2, x1^2 + x2^2")
    X = scene.points.values
    peer = SVC(kernel="linear", tol=1e-9).fit(np.c_[X, (X**2).sum(axis=1)], scene.points.t)
    lift = lift_of(solve_scene(scene))
    assert [*lift.normal, lift.offset] == pytest.approx(
        [*peer.coef_[0], *peer.intercept_], abs=1e-5
    )


def test_the_parabola_has_its_closed_form():
    outcome = solve_scene(PRESETS["parabola"].scene())
    field = finish(outcome.field(VIEW, True))
    assert sorted(line[0, 0] for line in field.boundary) == pytest.approx(
        [-(2.5**0.5), 2.5**0.5], abs=1e-3
    )
    x, f = field.graph[0].T
    assert f == pytest.approx((2 * x**2 - 5) / 3)


@pytest.mark.parametrize("text", ["1/x1", "x1/abs(x1)", "x1/x1^2"])
@pytest.mark.parametrize("exact", [False, True])
def test_no_boundary_is_drawn_along_a_pole(text, exact):
    scene = mapped(Scene(Points.of([[-1, 0], [1, 0]], [-1, 1])), text)
    assert not finish(solve_scene(scene).field(VIEW, exact)).boundary


@pytest.mark.parametrize("name", ["rings_rbf", "iris", "sine"])
@pytest.mark.parametrize("on_a_line", [False, True])
def test_documents_and_scripts_keep_the_map(name, on_a_line):
    scene = edits.standardize(mapped(name, "x1, sin(pi x1), 2"))
    if on_a_line and scene.model.uses_labels:
        scene = edits.toggle_one_feature(scene)
    scene = replace(scene, queries=((1.0, 2.0),))
    (again,) = decode(encode([scene]))
    assert (again.model, again.queries) == (scene.model, scene.queries)
    outcome, script = solve_scene(again), {"__name__": "script"}
    exec(as_script(outcome), script)
    expected = outcome.script("").spelled(outcome.predictions)
    assert script["predict"](script["X"]) == pytest.approx(expected, abs=1e-3)
    if lines := written_sum(outcome, scene.queries[0]):
        *terms, total = (float(value.replace("−", "-")) for _, value in lines[1:])
        assert sum(terms) == pytest.approx(total, abs=0.005)


def test_predict_on_the_command_line(tmp_path, capsys):
    def solve(name, *options):
        (path := tmp_path / "a.svmdesk").write_bytes(encode([PRESETS[name].scene()]))
        status = main(["solve", str(path), "--json", "--lang", "en", *options])
        out, error = capsys.readouterr()
        return error if status else json.loads(out)["queries"]

    assert solve("parabola", "--predict", "-4", "--predict", "0") == [
        {"x": [-4], "f": pytest.approx(9), "prediction": "+1"},
        {"x": [0], "f": pytest.approx(-5 / 3), "prediction": "-1"},
    ]
    assert solve("iris", "--predict", "-1,0.2")[0]["prediction"] == "setosa"
    x, t = PRESETS["sine"].scene().points.values.T
    peer = SVR(C=3, gamma=0.5, epsilon=0.3, tol=1e-9).fit(x[:, None], t)
    assert solve("sine", "--predict", "1")[0]["f"] == pytest.approx(
        peer.predict([[1]])[0], abs=1e-4
    )
    assert "each feature" in solve("xor", "--predict", "1")
    assert "at point 8" in solve("separable", "--map", "log(x1)")


@pytest.mark.parametrize("folds", ["3", "loo"])
def test_a_fold_in_which_the_map_is_undefined_has_no_score(folds, tmp_path, capsys):
    scene = edits.standardize(PRESETS["separable"].scene())
    scene = mapped(scene, f"sqrt(x1 + {1e-9 - scene.training_points[:, 0].min()})")
    (path := tmp_path / "a.svmdesk").write_bytes(encode([scene]))
    main(["tune", str(path), "--json", "--C-grid", "1", "--folds", folds])
    assert json.loads(capsys.readouterr().out)["accuracy"] == [[None]]


@pytest.mark.parametrize(
    ("name", "options", "peer"),
    [
        ("rings_rbf", [], NuSVC),
        ("rings_rbf", ["--task", "one-class"], OneClassSVM),
        ("sine", ["-C", "1"], NuSVR),
    ],
)
def test_the_models_by_nu_answer_through_a_map(name, options, peer, tmp_path, capsys):
    scene = mapped(name, "x1, x1^2")
    (path := tmp_path / "a.svmdesk").write_bytes(encode([edits.ask_at(scene, [1.5, 0])]))
    main(["solve", str(path), "--json", "--nu", "0.6", *options])
    theirs = peer(nu=0.6, gamma=0.5, tol=1e-9)
    theirs.fit(scene.points.values[:, :1] ** [1, 2], scene.model.truth(scene.points))
    f = getattr(theirs, "decision_function", theirs.predict)([[1.5, 2.25]])[0]
    assert json.loads(capsys.readouterr().out)["queries"][0]["f"] == pytest.approx(f, abs=1e-4)
