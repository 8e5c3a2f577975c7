import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from oracles import moons
from PySide6.QtGui import QImage
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC

from svmdesk import __version__
from svmdesk.cli import main
from svmdesk.formats.document import lessons
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.text.markup import passages_of
from svmdesk.ui.look import theme

DOCUMENT = Path(__file__).parent / "fixtures/version1.svmdesk"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("three.csv").write_text("a,b,c\n3,3,yes\n4,3,yes\n1,1,no\n")
    Path("xor.csv").write_text("0,0,0\n2,2,0\n0,2,1\n2,0,1\n")

    def run(line, *more):
        try:
            status = main([*line.split(), *map(str, more)])
        except SystemExit as leaving:
            status = leaving.code
        return status, *capsys.readouterr()

    return run


def strict(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_json(run):
    status, output, errors = run("solve three.csv -C inf --json")
    result = strict(output)
    assert (status, errors, result["status"]) == (0, "", "optimal")
    assert [*result["w"], result["b"], result["dual"]] == pytest.approx([0.5, 0.5, -2, 0.25])
    expected = {
        "x1": 1,
        "x2": 1,
        "label": "no",
        "prediction": "no",
        "t": -1,
        "f": -1,
        "alpha": 0.25,
    }
    assert result["points"][2].pop("x") == [expected["x1"], expected["x2"]]
    assert result["points"][2] == pytest.approx(expected | {"xi": 0, "hinge": 0})


def test_text(run):
    _, output, _ = run("solve three.csv")
    assert re.search(r"Margin width +2\.828", output)
    assert re.search(r"3 +−1 +1\.000 +1\.000 +0\.250 +1\.000 +0\.000 +0\.000 +free", output)


def test_scenes_with_no_answer_or_no_boundary(run):
    status, output, _ = run("solve xor.csv -C inf")
    assert (status, "convex hulls" in output, "finite -C" in " ".join(output.split())) == (
        1,
        True,
        True,
    )
    result = strict(run("solve xor.csv -C inf --json")[1])
    assert (result["status"], result["b"], result["points"][0]["f"]) == (
        "not_separable",
        None,
        None,
    )
    result = strict(run("solve xor.csv --json")[1])
    assert {result["margin_width"], *(point["prediction"] for point in result["points"])} == {None}
    Path("one.csv").write_text("0,0.5,a\n1,1.5,a\n")
    assert run("solve one.csv")[0] == 1


def test_options_override_a_document_and_save_keeps_its_other_scenes(run):
    assert run("solve --scene 2 --degree 2 -C 3 --save out.svmdesk", DOCUMENT)[0] == 0
    first, second = json.loads(Path("out.svmdesk").read_bytes())["scenes"]
    assert first == json.loads(encode(decode(DOCUMENT.read_bytes())))["scenes"][0]
    assert second["model"]["parameters"] == {"degree": 2, "gamma": 0.5, "coef0": 2}
    assert second["model"]["options"]["C"] == 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve absent.csv", "absent.csv: It cannot be read"),
        ("solve .", "cannot be read"),
        ("solve three.csv -C 0", "C must be"),
        ("solve three.csv -C much", "'much' is not a number"),
        ("solve three.csv --kernel sigmoid -C inf", "no hard margin"),
        ("solve three.csv --kernel poly --degree 2.5", "whole number"),
        ("solve three.csv --positive maybe", "three.csv: It has no label 'maybe', only: no, yes"),
        ("solve three.csv --encoding klingon", "three.csv: .*klingon"),
        ("solve three.csv --scene 2", "no scene 2"),
        ("solve three.csv --save three.csv", "never written over"),
        ("solve three.csv --save out.doc", "must end in"),
        ("solve three.csv --save nowhere/out.csv", "out.csv: It cannot be written"),
        ("render three.csv -o out.png --size 9x9", "Each side"),
    ],
)
def test_a_bad_call_gets_one_message(run, line, cause):
    before = Path("three.csv").read_bytes()
    status, output, errors = run(line)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert re.search(cause, errors)
    assert Path("three.csv").read_bytes() == before


def test_help_and_version_load_neither_numba_nor_qt():
    for option, expected in (("--version", __version__), ("--help", "svmdesk solve")):
        command = [sys.executable, "-X", "importtime", "-m", "svmdesk", option]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
        assert expected in done.stdout
        assert "svmdesk.cli" in done.stderr
        assert not re.search("numba|PySide6", done.stderr)


@pytest.mark.parametrize("code_page", ["cp932", "cp1252"])
def test_piped_output_survives_a_code_page(run, code_page):
    def piped(line):
        environment = os.environ | {"PYTHONIOENCODING": code_page}
        command = [sys.executable, "-m", "svmdesk", *line.split()]
        return subprocess.run(command, env=environment, capture_output=True)

    Path("猫é.csv").write_text("3,3,猫🐈\n4,3,猫🐈\n1,1,é\n", "utf-8")
    assert (
        piped("solve 猫é.csv").stdout.decode().splitlines() == run("solve 猫é.csv")[1].splitlines()
    )
    assert "犬é.csv" in piped("solve 犬é.csv").stderr.decode()
    points = strict(piped("solve 猫é.csv --json").stdout.decode(code_page))["points"]
    assert [point["label"] for point in points] == ["猫🐈", "猫🐈", "é"]


def test_a_reader_may_leave_early(run):
    command = [sys.executable, "-m", "svmdesk", "solve", "three.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as solving:
        solving.stdout.close()
        assert (solving.stderr.read(), solving.wait()) == (b"", 0)


def test_render_needs_no_display(run):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "QT_QPA_PLATFORM")}
    command = "-m svmdesk render three.csv -o out.png --size 1000x700"
    done = subprocess.run([sys.executable, *command.split()], env=bare, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    image, colours = QImage("out.png"), theme.current()
    assert (image.width(), image.height()) == (1000, 700)
    assert image.pixelColor(900, 70) == colours.tint_of(1)
    assert image.pixelColor(120, 540) == colours.tint_of(-1)


def test_an_svg_is_vector_and_its_text_stays_text(run, qt_application):
    Path("odd.csv").write_text("<b>a</b>&\u202e,b,c\n3,3,<svg>\n4,3,<svg>\n1,1,no\n", "utf-8")
    assert run("render odd.csv -o out.svg")[0] == 0
    root = ElementTree.parse("out.svg").getroot()
    tags = [element.tag.rpartition("}")[2] for element in root.iter()]
    assert "image" not in tags
    assert tags.count("circle") >= 4
    assert {"x₁: <b>a</b>& ", "−1: <svg>", "width 2.828"} <= set(root.itertext())


def test_a_pdf_has_a_page_for_each_scene(run, qt_application):
    for options, pages in (("", 2), ("--scene 2", 1)):
        assert run(f"render -o out.pdf {options}", DOCUMENT)[0] == 0
        assert len(re.findall(rb"/Type /Page\b", Path("out.pdf").read_bytes())) == pages


def test_trace(run):
    result = strict(run("solve three.csv -C inf --trace --json")[1])
    assert result["trace"] == [{"i": 0, "j": 2, "dual": pytest.approx(0.25)}]
    assert result["trace_truncated"] is False


def test_tune(run):
    X, t = moons(50)
    np.savetxt("moons.csv", np.c_[X, t], delimiter=",")
    result = strict(run("tune moons.csv --C-grid 10,0.1 --gamma-grid 0.3,2,9 --json")[1])
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    expected = [
        [cross_val_score(SVC(C=C, gamma=g, tol=1e-8), X, t, cv=folds).mean() for g in (0.3, 2, 9)]
        for C in (10, 0.1)
    ]
    np.testing.assert_allclose(result["accuracy"], expected)
    assert result["best"]["accuracy"] == pytest.approx(np.max(expected))
    assert np.shape(strict(run("tune moons.csv --kernel linear --json")[1])["accuracy"]) == (11, 1)
    assert "Best: C = " in run("tune moons.csv --kernel poly --degree-grid 2,3")[1]
    pooled = strict(run("tune moons.csv --folds loo --score auc --C-grid 1/2 --json")[1])
    assert pooled["leave_one_out"] and pooled["best"]["auc"] == max(pooled["auc"][0])
    assert run("tune moons.csv --folds 1")[0] == 2
    assert (run("tune three.csv")[0], run("tune moons.csv --C-grid 0")[0]) == (1, 2)


def test_the_other_tasks(run):
    Path("abc.csv").write_text("0,0,a\n1,0,a\n5,5,c\n6,5,c\n0,7,b\n1,8,b\n")
    for scheme in ("ovo", "ovr"):
        points = strict(run(f"solve abc.csv --json --multiclass {scheme}")[1])["points"]
        assert [point["prediction"] for point in points] == list("aaccbb")
    Path("line.csv").write_text("x,y\n0,1\n1,3\n2,5\n3,7\n")
    result = strict(run("solve line.csv --json --task regression --epsilon 0 -C 100")[1])
    assert [point["prediction"] for point in result["points"]] == pytest.approx([1, 3, 5, 7])
    assert run("solve line.csv --task regression -C inf")[0] == 2
    points = strict(run("solve three.csv --json --probability")[1])["points"]
    assert points[1]["probability"] > points[0]["probability"] > 0.5 > points[2]["probability"]


def test_a_lesson_renders_as_a_handout_with_its_notes(run, qt_application):
    Path("dual.svmdesk").write_bytes(encode(scenes := lessons.scenes_of("2-dual")))
    assert run("render -o handout.pdf dual.svmdesk")[0] == 0
    with pypdfium2.PdfDocument("handout.pdf") as document:
        pages = [" ".join(page.get_textpage().get_text_range().split()) for page in document]
    # The summary shares its page with the practice.
    for scene, page in zip(scenes, [*pages, pages[-1]], strict=True):
        parts = [part for passage in passages_of(scene.notes) for part in passage.runs]
        words = [part.text for part in parts if not part.is_formula]
        assert all("".join(each.split()) in page.replace(" ", "") for each in words)
    assert "Answer" not in pages[0]
