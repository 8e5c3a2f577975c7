import errno
import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmdesk import Polynomial
from svmdesk.document.points import Points
from svmdesk.document.scene import Extent, Model, Outlook, Scaling, Scene
from svmdesk.formats import files
from svmdesk.formats.document.document_file import decode, encode
from svmdesk.formats.files import FileError

VERSION_1 = (Path(__file__).parents[1] / "fixtures/version1.svmdesk").read_bytes()


def test_a_version_1_file_opens_whole():
    first, second = decode(VERSION_1)
    assert (first.title, first.class_names) == ("Three points", ("合格", "不合格"))
    assert (first.notes[-2:], first.axis_names) == ("う。", ("hours", "sleep"))
    assert (first.model, first.outlook) == (
        Model(C=2.5, hard=True),
        Outlook(Extent((0, 5), (-1, 4)), True),
    )
    assert second.model == Model(Polynomial(3, 0.5, 2), 10, False, Scaling((40, 6e4), (12.5, 2e4)))
    assert (second.outlook.view, second.outlook.overlays) == ("loss", {"slack"})
    assert second.points.X.tolist() == [[0.1 + 0.2, 52000], [58, 1e5]]
    assert list(second.points.t) == [-1, 1]


@given(st.lists(st.tuples(*[st.floats(-1e100, 1e100)] * 2), max_size=5), st.text())
def test_coordinates_and_text_round_trip_exactly(X, text):
    scene = Scene(
        Points.of(X, [1] * len(X)), notes=text + "[\n 1,\n 2\n ]", class_names=(text, "1")
    )
    (back,) = decode(encode([scene]))
    assert back.points.X.tobytes() == np.array(X, float).tobytes()
    assert (back.notes, back.class_names) == (scene.notes, scene.class_names)


def test_it_is_json_with_a_point_to_a_line():
    content = encode(decode(VERSION_1))
    assert json.loads(content) == json.loads(VERSION_1)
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


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "lecture.svmdesk").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        files.write(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_saving_keeps_links_and_permissions(tmp_path):
    (path := tmp_path / "private").write_bytes(b"old")
    path.chmod(0o600)
    (link := tmp_path / "link").symlink_to(path)
    files.write(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )
