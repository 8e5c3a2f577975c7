import errno
import json
import os
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmdesk import Polynomial
from svmdesk.document import edits
from svmdesk.document.model import Model, Scaling
from svmdesk.document.outlook import Extent, Outlook
from svmdesk.document.points import Points
from svmdesk.document.scene import Scene
from svmdesk.formats import files
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.formats.files import FileError
from svmdesk.tasks.catalogue import solve_scene

VERSION_1 = (Path(__file__).parents[1] / "fixtures/version1.svmdesk").read_bytes()


def test_a_version_1_file_opens_whole():
    first, second = decode(VERSION_1)
    assert (first.title, first.class_names) == ("Three points", ("合格", "不合格"))
    assert (first.notes[-2:], first.column_names) == ("う。", ("hours", "sleep"))
    assert (first.model, first.outlook) == (
        Model(C=2.5, hard=True),
        Outlook(extent=Extent((0, 5), (-1, 4)), equal_axes=True),
    )
    assert second.model == Model(Polynomial(3, 0.5, 2), 10, False, Scaling((40, 6e4), (12.5, 2e4)))
    assert (second.outlook.view, second.outlook.overlays) == ("loss", {"slack"})
    assert second.points.values.tolist() == [[0.1 + 0.2, 52000], [58, 1e5]]
    assert list(second.points.t) == [-1, 1]


@given(st.lists(st.tuples(*[st.floats(-1e100, 1e100)] * 2), max_size=5), st.text())
def test_coordinates_and_text_round_trip_exactly(X, text):
    scene = Scene(
        Points.of(X, [1] * len(X)), notes=text + "[\n 1,\n 2\n ]", class_names=(text, "1")
    )
    (back,) = decode(encode([scene]))
    assert back.points.values.tobytes() == np.array(X, float).tobytes()
    assert (back.notes, back.class_names) == (scene.notes, scene.class_names)


def test_it_is_json_with_a_point_to_a_line():
    content = encode(decode(VERSION_1))
    assert json.loads(content)["version"] == 2
    assert encode(decode(content)) == content
    assert b"\n        [4.0, 3.0, 1],\n" in content


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version": 1', b'"version": 99, "more": 1', "newer svmdesk .format 99"),
        (VERSION_1[400:], b"", "truncated"),
        (b"[4.0, 3.0, 1]", b"[4.0, 3.0, 8]", r"scenes\[0\].points\[1\]"),
        (b"[4.0, 3.0, 1]", b"[NaN, 3.0, 1]", "damaged"),
        (b'"poly"', b'"cubic"', "no kernel called 'cubic'"),
        (b'"degree"', b'"power"', "no parameter called 'power'"),
        (b'"linear"', b'"sigmoid"', "no hard margin"),
        (b'"C": 2.5', b'"C": -1', "C must be"),
        (b"[0.0, 5.0]", b"[5.0, 5.0]", "low to high"),
        (b"[12.5,", b"[0,", "scale"),
        (b'"notes"', b'"nodes"', "unknown field `nodes`"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_damage_is_named(old, new, cause):
    with pytest.raises(FileError, match=cause):
        decode(VERSION_1.replace(old, new))


EVERY_FIELD = (Path(__file__).parents[1] / "fixtures/version1-every-field.svmdesk").read_bytes()


@pytest.mark.parametrize("resaved", [False, True])
def test_every_field_of_version_1_is_kept_and_solves_as_it_did(resaved):
    scenes = decode(EVERY_FIELD)
    scenes = decode(encode(scenes)) if resaved else scenes
    for scene, old in zip(scenes, json.loads(EVERY_FIELD)["scenes"], strict=True):
        for points, rows in (
            (scene.points, old["points"]),
            (scene.test_points, old.get("test_points", [])),
        ):
            assert np.c_[points.values, points.t].tolist() == rows
        assert (scene.title, list(scene.class_names), list(scene.column_names)) == (
            old["title"],
            old["classes"],
            old["axes"],
        )
    moons, iris, sine, _ = scenes
    assert moons.outlook == Outlook(
        extent=((-5, 5), (-4, 4)),
        equal_axes=False,
        view="formulas",
        overlays={"slack", "label_xi"},
        derivation="dual",
        hides_answers=True,
    )
    assert (moons.presenting, moons.line) == (
        (True, True, True, False, False, None),
        ((0, 1), (1, -1), -0.5),
    )
    assert (moons.ghosts[0].model, len(moons.ghosts[0].points)) == (
        Model(Polynomial(3, 0.5, 2), 4),
        5,
    )
    assert dict(moons.model.options) == {"probability": True, "epsilon": 0.7, "multiclass": "ovr"}
    assert (moons.origin, moons.answer) == (("moons", 0.5, 1), "yes")
    assert (iris.problem, iris.outlook.view, iris.outlook.overlays) == ((2, 0), "gram", set())
    assert (sine.model.features, sine.model.target, sine.ghosts[0].model.task) == (
        (0,),
        1,
        "regression",
    )
    # As version 0.1.0 solved them.
    duals = [3.555095804, 1.039466855, 9.877127489, 3.210976273, 11.606442059, 9.531211272]
    assert [fit.dual for scene in scenes for fit in solve_scene(scene).fits] == pytest.approx(
        duals, abs=1e-8
    )


WIDE = b"""{"format": "svmdesk", "version": 2, "scenes": [{"columns": ["a", "b", "c"],
    "model": {"task": "regression", "features": [0, 2], "target": 1, "options": {"epsilon": 0}},
    "outlook": {"plane": [2, 1]}, "points": [[1, 2, 3, 1], [4, 5, 6, -1]]}]}"""


def test_features_target_and_plane_are_columns_of_their_own():
    (scene,) = decode(encode(decode(WIDE)))
    assert scene.training_points.tolist() == [[1, 3], [4, 6]]
    assert scene.model.truth(scene.points).tolist() == [2, 5]
    assert edits.move(scene, [0], [7, 8]).points.values.tolist() == [[1, 8, 7], [4, 5, 6]]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"[0, 2]", b"[0, 1]", "different columns"),
        (b"[0, 2]", b"[]", "different columns"),
        (b"[2, 1]", b"[3, 1]", "from 0 to 2"),
        (b"6, -1]", b"6]", "Point 2 needs 3 numbers"),
        (b"6, -1]", b"6, 1.5]", "Point 2"),
        (b"regression", b"ranking", "no task called"),
        (b"epsilon", b"delta", "no option called"),
        (b'"epsilon": 0', b'"epsilon": true', "must be a number"),
        (b'"epsilon": 0', b'"hard": true', "no hard margin"),
        (
            b'"target": 1',
            b'"standardize": {"mean": [0], "scale": [1]}, "target": 1',
            "every column",
        ),
    ],
)
def test_damage_in_version_2_is_named(old, new, cause):
    with pytest.raises(FileError, match=cause):
        decode(WIDE.replace(old, new))


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "lecture.svmdesk").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        files.write(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_cause_is_in_our_language_whatever_the_systems(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "ディスクに十分な空き領域がありません。")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="written: No space left on device"):
        files.write(tmp_path / "lecture.svmdesk", b"new")


def test_saving_over_an_open_file_works_or_says_why_not(tmp_path):
    (path := tmp_path / "table.csv").write_bytes(b"old")
    with path.open("rb"):
        if os.name == "nt":
            with pytest.raises(FileError, match="another program may have it open"):
                files.write(path, b"new")
            assert path.read_bytes() == b"old"
        else:
            files.write(path, b"new")
    files.write(path, b"newer")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"newer"]


def test_a_file_that_windows_will_not_replace_stays_whole(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EACCES, "アクセスが拒否されました。")

    (path := tmp_path / "table.csv").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(FileError, match="another program may have it open"):
        files.write(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_saving_keeps_permissions(tmp_path):
    (path := tmp_path / "private").write_bytes(b"old")
    path.chmod(0o600)
    mode = path.stat().st_mode
    files.write(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode) == (b"new", mode)


def test_saving_keeps_links(tmp_path):
    (path := tmp_path / "original").write_bytes(b"old")
    with suppress(OSError):  # Windows allows it only in Developer Mode
        (link := tmp_path / "link").symlink_to(path)
    if not link.is_symlink():
        pytest.skip("No link can be made: Wine's CreateSymbolicLinkW is a stub")
    files.write(link, b"new")
    assert (link.is_symlink(), path.read_bytes()) == (True, b"new")
