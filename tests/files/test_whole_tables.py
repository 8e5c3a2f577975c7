"""Tables of many columns: which is the label, which are kept, and the formats that hold them."""

import io
import json
from dataclasses import replace

import h5py
import numpy as np
import pytest
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file, load_digits, load_svmlight_file
from sklearn.svm import SVC

from svmdesk.cli import main
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.formats.exporting.kinds import EXPORTS
from svmdesk.formats.files import FileError
from svmdesk.formats.importing.choices import ALL, ChoiceNeeded, Choices
from svmdesk.formats.importing.preview import Previewer
from svmdesk.formats.importing.scenes import import_data
from svmdesk.tasks.catalogue import configured, solve_scene
from svmdesk.text.language import set_language

Y = np.arange(24) % 2
X = np.random.default_rng(0).normal(size=(24, 3)).round(3) + Y[:, None]
T = 2.0 * Y - 1


def lines(pattern, header="", names=("0", "1")):
    return header + "".join(
        pattern.format(a=a, b=b, c=c, y=names[y], id=7001 + 13 * k, sex="FFM"[k % 3], on=k // 12)
        + "\n"
        for k, ((a, b, c), y) in enumerate(zip(X.tolist(), Y, strict=True))
    )


def saved(write, *arguments, **options):
    write(stream := io.BytesIO(), *arguments, **options)
    return stream.getvalue()


def hdf5(stream):
    with h5py.File(stream, "w", userblock_size=512) as file:
        file["set/X"], file["set/y"] = X.T, Y[None]


def read(content, **choices):
    content = content if isinstance(content, bytes) else content.encode()
    return import_data(content, Choices(**choices))


OCTAVE = "# name: {}\n# type: matrix\n# rows: 24\n# columns: {}\n"
ARFF = "@relation r\n" + "".join(f"@attribute {name} real\n" for name in "abc")
DECLARED = {
    "LIBSVM": saved(lambda stream: dump_svmlight_file(X, Y, stream)),
    "ARFF": lines(
        "{a},{b},{c},{y} % it's so",
        ARFF + "@attribute k {NA,'o\\'k, 5%'}\n@data % rows\n",
        ("NA", "'o\\'k, 5%'"),
    ),
    "Orange": lines("{y}\t{a}\t{id}\t{b}\t{c}", "k\ta\tn\tb\tc\nd\tc\tc\tc\tc\nclass\t\tmeta\n"),
    "Orange in one line": lines("{y}\t{a}\t{b}\t{c}", "cD#k\tC#a\tb\tc\n"),
    "Octave": lines(" {a} {b} {c}", OCTAVE.format("X", 3)) + lines("{y}", OCTAVE.format("y", 1)),
    "struct": saved(savemat, {"set": {"data": X.T, "labels": Y}}),
    "cell of words": saved(savemat, {"meas": X, "species": np.array(["a", "bb"], object)[Y]}),
    "two sets": saved(savemat, {"Xtest": -X, "ytest": 1 - Y, "Xtrain": X, "ytrain": Y}),
    "MATLAB 7.3": saved(hdf5),
    "npz": saved(np.savez, X, Y),
}
UNDECLARED = {
    "npy": saved(np.save, np.c_[X, Y]),
    "on its side": saved(savemat, {"data": np.c_[Y, X].T}),
    "identifiers": lines("{id},{a},{b},{c},{y}", "CustomerID,a,b,c,d\n"),
    "remarks": lines("{a},{b},{c},{y},seen", "a,b,c,d,Remarks\n"),
    "by name": lines("{y},{a},{b},{c},{sex}", "class,a,b,c,d\n"),
    "doubled tab": lines("{a}\t{b}\t{c}\t{y}", names=("a b", "c d")).replace("\t", "\t\t", 1),
}


@pytest.mark.parametrize("name", [*DECLARED, *UNDECLARED])
def test_every_feature_is_read(name):
    scene = (read(DECLARED[name]) if name in DECLARED else read(UNDECLARED[name], features=ALL))[0]
    np.testing.assert_allclose(scene.training_points, X, rtol=1e-15)
    np.testing.assert_array_equal(scene.points.t, T)


def test_a_pickle_is_never_loaded():
    with pytest.raises(FileError, match="allow_pickle"):
        read(saved(np.save, np.array([{}, {}])))


def test_a_label_in_doubt_is_asked_for():
    customers = lines("{sex},{a},{b},{y}", "Gender,Age,Income,Bought\n")
    for content, axes in ((customers, {"x": "Age", "y": "Income"}), (lines("{y},{a},{on}"), {})):
        with pytest.raises(ChoiceNeeded, match="Choose the label"):
            read(content, **axes)
    with pytest.raises(ChoiceNeeded, match="Choose the label"):
        read(lines("{a},{on},{b},{c}"), features=ALL)
    assert read(customers, positive="1").label.name == "Bought"
    assert read(customers, positive="m", features=ALL).label.name == "Gender"
    assert read("y,x1,x2\n0,0,0\n0,0,1\n0,1,0\n1,1,1\n").label.name == "y"


def test_unused_columns_are_kept_and_cost_no_rows():
    content = lines("{a},{sex},{b},{c},{c},{y}", "a,s,b,c,gappy,class\n") + "1,F,2,3,,1\n"
    scene, remarks, *_ = read(content, x="c", y="a")
    assert (scene.column_names, scene.model.features) == (("c", "a", "b"), (0, 1))
    np.testing.assert_array_equal(scene.points.values, [*X[:, [2, 0, 1]], [3, 1, 2]])
    assert [remark.split(": ")[1] for remark in remarks] == ["s.", "gappy."]


def test_the_choosers_first_guess():
    content = lines("{id},{a},{b},{c},{y},k{y}", "id,a,b,c,code,kind\n").encode()
    assert Previewer(lambda: content).preview(Choices()).choices.features == ("2", "3", "4")


@pytest.mark.parametrize("label", [0, 64])
def test_the_chooser_finds_the_label_of_the_digits(label):
    pixels, digits = load_digits(return_X_y=True)
    content = saved(np.savetxt, np.insert(pixels, label, digits, axis=1)[:400], "%d", ",")
    assert Previewer(lambda: content).preview(Choices()).choices.label == str(label + 1)


def test_fractions_are_numbers_and_dates_are_not():
    scene = read("1/2,-3/4,a\n½,5,b\n").scene
    assert scene.points.values.tolist() == [[0.5, -0.75], [0.5, 5]]
    for dates in (("4/1", "4/2"), ("01/03", "01/05"), ("2024/3", "2024/5"), ("1/2/24", "1/3/24")):
        found = read("when,a,b,class\n{},1.5,2,p\n{},3.5,4,q\n".format(*dates))
        assert found.scene.column_names == ("a", "b")


def test_labels_as_they_are_shown():
    assert read(lines("{a} {b} {y}.000e+00")).scene.class_names == ("1", "0")
    assert read("1,2,EU\n3,4,NA\n5,6,AS\n").scene.class_names == ("AS", "EU", "NA")


def test_a_few_japanese_words():
    content = lines("{a},{b},{y}", names=("女", "男")).encode("cp932")
    set_language("ja")
    try:
        scene, remarks, *_ = read(content)
    finally:
        set_language("en")
    assert scene.class_names == ("男", "女")
    assert "--encoding" in remarks[0]
    with pytest.raises(ChoiceNeeded):
        read(content, encoding="utf-8")


@pytest.mark.parametrize("task", ["classification", "regression", "one-class"])
@pytest.mark.parametrize("features", [(0, 1, 2), (0, 2), (0,)])
def test_our_own_tables_come_back(task, features):
    points = replace(Points.of(X, T), weights=1.0 + Y)
    scene = configured(Scene(points, Model(features=features), column_names=("a", "", "c")), task)
    outcome = solve_scene(scene)
    csv, libsvm = (EXPORTS[suffix].encode(outcome) for suffix in (".csv", ".libsvm"))
    back = read(csv).scene
    assert back.model == scene.model
    assert (back.column_names, back.points.values.tolist()) == (scene.column_names, X.tolist())
    for each in (back, read(libsvm, task=task).scene):
        np.testing.assert_array_equal(each.training_points, scene.training_points)
        np.testing.assert_array_equal(each.points.weights, points.weights)
    assert load_svmlight_file(io.BytesIO(libsvm))[0].shape[1] == len(scene.model.features)


def test_one_feature_and_a_label():
    scene = read(lines("{a},{y}")).scene
    assert scene.is_on_a_line
    assert edits.toggle_one_feature(scene).model.features == (0, 1)


def test_the_command_line_agrees_with_scikit_learn(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "X.csv").write_text(lines("{a},{b},{c}", "a,b,c\n"))
    (tmp_path / "y.csv").write_text(lines("{y}", "kind\n"))
    (tmp_path / "test.csv").write_text(lines("{c},{y},{b},{a}", "c,kind,b,a\n"))
    line = "solve X.csv --labels y.csv --features all --x c --y a --test test.csv --json --save"
    assert main([*line.split(), "out.svmdesk"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["columns"] == {"features": ["a", "b", "c"], "label": "kind"}
    assert [[p["x1"], p["x2"], *p["x"]] for p in result["points"]] == X[:, [2, 0, 0, 1, 2]].tolist()
    peer = SVC(kernel="linear", tol=1e-9).fit(X, Y)
    np.testing.assert_allclose(result["w"], peer.coef_[0], atol=1e-5)
    stored = json.loads((tmp_path / "out.svmdesk").read_text("utf-8"))["scenes"][0]
    assert stored["test_points"] == np.c_[X, T].tolist()
    assert main([*line.split(), "test.csv"]) == 2
