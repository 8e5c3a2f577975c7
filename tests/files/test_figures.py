"""Vector figures, drawn by renderers other than Qt's, beside the PNG of the same view."""

import io
import os

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageFilter

from svmdesk.document import edits
from svmdesk.document.presets import PRESETS
from svmdesk.tasks.catalogue import configured, solve_scene
from svmdesk.teaching.catalogue import VIEWS
from svmdesk.text import language
from svmdesk.ui.export import figures
from svmdesk.ui.export.handout import handout
from svmdesk.ui.export.running import run_through
from svmdesk.ui.look import theme


def from_svg(content, size):
    fonts = [os.environ["QT_QPA_FONTDIR"]]  # an SVG only names its font
    png = resvg_py.svg_to_bytes(
        content.decode(), background="white", width=size[0], dpi=96, font_dirs=fonts
    )
    return Image.open(io.BytesIO(png))


def from_pdf(content, size):
    with pypdfium2.PdfDocument(content) as document:
        page = document[0]
        return page.render(size[0] / page.get_width()).to_pil().convert("RGB")


def squint(image, size):
    """Renderers place edges a little differently, but not whole words and lines."""
    grey = image.convert("L").resize(size).filter(ImageFilter.GaussianBlur(12))
    return np.asarray(grey, float)


# The race is timed, so no two of its figures are alike.
@pytest.mark.parametrize("view", [view for view in ("canvas", *VIEWS) if view != "race"])
def test_vector_figures_look_like_the_png(qt_application, view):
    preset = "digits" if view in VIEWS and VIEWS[view].tab == "table" else "outlier"
    scene = configured(PRESETS[preset].scene(), probability=view == "probability")
    outcome, size = solve_scene(scene), 2 * figures.natural_size(view, scene)
    png, svg, pdf = (figures.encode([outcome], kind, size, view) for kind in figures.SUFFIXES)
    size = size.toTuple()
    expected = squint(Image.open(io.BytesIO(png)), size)
    assert np.ptp(expected) > 20
    for image in (from_svg(svg, size), from_pdf(pdf, size)):
        assert np.abs(squint(image, size) - expected).max() < 15


def test_tall_japanese_text_hides_nothing_that_is_drawn_after_it(qt_application):
    language.set_language("ja")
    scene = PRESETS["outlier"].scene()
    outcome, size = solve_scene(scene), figures.natural_size("loss", scene)
    png, svg = (figures.encode([outcome], kind, size, "loss") for kind in (".png", ".svg"))
    # Only the colours are compared, since the fonts may differ.
    expected, drawn = (
        np.count_nonzero(np.ptp(np.asarray(image.convert("RGB")), axis=2) > 150)
        for image in (Image.open(io.BytesIO(png)), from_svg(svg, size.toTuple()))
    )
    assert expected > 500
    assert drawn == pytest.approx(expected, rel=0.2)


def test_a_handout_is_white_and_explains_a_scene_without_a_solution(qt_application):
    theme.apply("dark", 1.0)
    scene = edits.set_model(PRESETS["outlier"].scene(), hard=True)
    content = run_through(handout([scene]))
    assert np.asarray(from_pdf(content, (400, 0))).mean() > 240
    with pypdfium2.PdfDocument(content) as document:
        assert "convex hulls" in " ".join(document[0].get_textpage().get_text_range().split())
    assert theme.current().paper.lightness() < 128
