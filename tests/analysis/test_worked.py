import re

from svmdesk import RBF
from svmdesk.document import edits
from svmdesk.document.model import Model
from svmdesk.document.points import Points
from svmdesk.document.presets import PRESETS
from svmdesk.document.scene import Scene
from svmdesk.tasks.catalogue import solve_scene
from svmdesk.teaching.worked import as_latex, worked_solution

THREE = Scene(Points.of([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), Model(hard=True))


def worked_text(scene):
    worked = worked_solution(solve_scene(scene).binary)
    return worked, " ".join(part for line in worked.lines for part in line.parts)


def test_the_textbook_example_comes_out_in_fractions():
    worked, text = worked_text(THREE)
    assert worked.is_exact
    for part in (
        "α₁ = 1/4, α₂ = 0, α₃ = 1/4",
        "(1/4)·(3, 3) − (1/4)·(1, 1) = (1/2, 1/2)",
        "= −2",
        "2.828",
    ):
        assert part in text
    latex = as_latex(worked)
    assert latex.isascii() and r"\alpha _{1} = \tfrac{1}{4}" in latex


def test_fractions_are_shown_only_where_they_are_exact():
    for scene in (edits.move(THREE, [0], [3, 3.0000001]), edits.set_kernel(THREE, RBF())):
        worked, text = worked_text(scene)
        assert not worked.is_exact and not re.search(r"\d/\d", text)
    assert "α₁ = 1/8" in worked_text(PRESETS["xor"].scene())[1]
