"""Animations, the web page and the handout, from the command line."""

import base64
import io
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageSequence

from svmdesk.cli import main
from svmdesk.document import edits
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.formats.document.document_file import encode
from svmdesk.studies.sweep import Sweep


def scene(**words):
    return replace(PRESETS["separable"].scene(), **words)


@pytest.fixture
def render(qt_application, tmp_path):
    def render(scenes, name, *options, status=0):
        (path := tmp_path / "lecture.svmdesk").write_bytes(encode(scenes))
        assert main(["render", str(path), "-o", str(tmp_path / name), *options]) == status
        return tmp_path / name

    return render


def frames(path):
    with Image.open(path) as image:
        return [np.asarray(each.convert("RGB"), float) for each in ImageSequence.Iterator(image)]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.text += text

    def every(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def test_a_sweep_is_spaced_as_its_slider_is():
    assert Sweep.between(scene(), "C", 100, 0.01, 5).values == [100, 10, 1, 0.1, 0.01]


def test_a_sweeps_frames_show_their_own_models(render):
    swept = frames(render([scene()], "a.gif", "--sweep", "C=0.01:100:3", "--size", "800x600"))
    ends = [
        frames(render([scene()], "a.png", "-C", C, "--size", "800x556"))[0] for C in ("0.01", "100")
    ]
    apart = [[np.abs(frame[:556] - end).mean() for end in ends] for frame in swept[::2]]
    assert len(swept) == 3
    assert np.argmin(apart, axis=1).tolist() == [0, 1]


@pytest.mark.parametrize("view", ["smo", "lift"])
def test_a_run_and_a_turn_move(render, view):
    shown = frames(render([scene()], "a.gif", "--view", view, "--size", "300x240"))
    assert len(shown) > 2
    assert np.abs(shown[0] - shown[len(shown) // 2])[:190].mean() > 1


@pytest.mark.parametrize(
    ("name", "sweep", "cause"),
    [("a.png", "C=1:2", ".gif"), ("a.gif", "gamma=1:2", "only: C"), ("a.gif", "C=0:2", "above 0")],
)
def test_a_bad_sweep_is_refused(render, capsys, name, sweep, cause):
    assert not render([scene()], name, "--sweep", sweep, status=2).exists()
    assert cause in capsys.readouterr().err


def test_a_web_page_keeps_text_as_text_and_needs_nothing_else(render):
    markup = '<img src="elsewhere.png"><script>alert(1)</script>'
    scenes = [
        Scene(notes="Only words.", is_text=True),
        scene(title=markup, notes=markup, answer="Rather wide."),
    ]
    page = Page(render(scenes, "a.html"))
    assert page.text.count("<script>alert(1)</script>") == 2
    assert "Only words." in page.text
    assert "Rather wide." not in page.text
    (slider,), figures = page.every("input"), page.every("figure")
    assert [k for k, each in enumerate(figures) if "hidden" not in each] == [int(slider["value"])]
    pictures = [base64.b64decode(each["src"].partition(",")[2]) for each in page.every("img")]
    assert len(pictures) == len(figures) == int(slider["max"]) + 1
    assert Image.open(io.BytesIO(pictures[0])).size == (1200, 1000)
    assert pictures[0] != pictures[-1]


def test_a_hidden_solution_is_on_a_web_page_only_behind_its_answer(render):
    quiz = edits.set_outlook(scene(answer="Rather wide."), hides_answers=True)
    page = Page(render([quiz], "a.html"))
    assert (len(page.every("img")), page.every("input"), page.every("details")) == (1, [], [])
    assert "Support" not in page.text
    before, _, behind = (
        render([quiz], "a.html", "--answers").read_text("utf-8").partition("<details>")
    )
    assert "Rather wide." in behind
    assert "Support" in behind
    assert "Support" not in before


@pytest.mark.parametrize("view", ["", "formulas"])
def test_a_handouts_page_is_filled(render, view):
    scenes = [
        Scene(notes="Only words.", is_text=True),
        edits.set_outlook(scene(notes="Look."), view=view),
    ]
    with pypdfium2.PdfDocument(render(scenes, "a.pdf")) as document:
        inked = np.asarray(document[0].render().to_pil().convert("L")).min(axis=1) < 200
        assert len(document) == 1
    assert np.flatnonzero(inked)[-1] > 0.88 * len(inked)


def test_long_notes_run_on_and_lose_nothing(render):
    notes = "\n\n".join(f"Remark {k}." for k in range(90))
    with pypdfium2.PdfDocument(render([scene(notes=notes)], "a.pdf")) as document:
        text = " ".join(" ".join(p.get_textpage().get_text_range() for p in document).split())
    assert all(f"Remark {k}." in text for k in range(90))
