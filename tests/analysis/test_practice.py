import math
from collections import Counter
from random import Random

import numpy as np
import pytest
from exercises import svc, verify, width

from svmdesk.cli import main
from svmdesk.formats.document.document_file import decode
from svmdesk.teaching.practice.kinds import KINDS
from svmdesk.teaching.practice.marking import judge, read
from svmdesk.teaching.practice.session import Score, Sitting
from svmdesk.teaching.practice.setting import problem_of, problems_of
from svmdesk.text import language


def right_answers(problem):
    return {b.key: str(b.answer) if b.choices else b.text for b in problem.blanks}


@pytest.mark.parametrize("kind", KINDS)
def test_problems_agree_with_independent_answers(kind):
    problems = problems_of(kind, 24, seed=3)
    for problem in problems:
        verify(kind, problem)
        answers = right_answers(problem)
        assert judge(problem, answers).is_right
        for key, text in answers.items():
            assert not judge(problem, answers | {key: f"{text} + 12"}).is_right
    assert all(len(problem.solution()) >= 2 for problem in problems[::8])


def test_a_seed_is_a_variant_in_either_language():
    def points(seed):
        return [each.scene.points.values.tolist() for each in problems_of(None, 10, seed)]

    first = points(1)
    language.set_language("ja")
    assert points(1) == first != points(2)


@pytest.mark.parametrize(
    "text", ["2√2", "√8", "2sqrt2", "4/sqrt(2)", "2^(3/2)", "2.83", "2,83", "２√２", "2.828"]
)
def test_equivalent_forms(text):
    assert read(text).is_(math.sqrt(8))


@pytest.mark.parametrize(
    "text", ["2.8", "2.82", "3", "x1", "1/0", "inf", "√-8", "2√2, 1", "(", "9^9^9"]
)
def test_other_forms(text):
    assert not read(text).is_(math.sqrt(8))


def test_slips_in_a_line_are_named():
    problem = problem_of("hard", 2, 0)
    model = svc(problem.scene.points.values, problem.scene.points.t)
    line = np.r_[model.coef_[0], model.intercept_]

    def remarks(scale=1, share=1):
        values = (f"{value:.3f}" for value in (*scale * line, share * width(model)))
        verdict = judge(problem, dict(zip(right_answers(problem), values, strict=True)))
        assert (verdict.line is None) == (scale == 1)
        return " ".join(verdict.remarks)

    assert not remarks() and "1/‖w‖" in remarks(share=0.5)
    assert "scaled" in remarks(3) and "flipped" not in remarks(3)
    assert "flipped" in remarks(-1) and "scaled" not in remarks(-1)
    assert "flipped" in remarks(-2) and "scaled" in remarks(-2)


def test_slips_in_multipliers_are_named():
    answers = right_answers(problem := problem_of("alpha", 2, 0))
    assert "Σαt ≠ 0" in judge(problem, answers | {"alpha1": "77"}).remarks[0]
    assert "scaled" in judge(problem, {k: f"2*{v}" for k, v in answers.items()}).remarks[0]


def test_only_a_first_unaided_answer_scores():
    sitting = Sitting(Score(), 1)
    sitting.topic = "hard"
    for prepare, expected in [
        (sitting.check, "hard:1/1"),  # blanks are no attempt
        (sitting.hint, "hard:1/2"),
        (sitting.give_up, "hard:1/3"),
        (lambda: None, "hard:2/4"),
    ]:
        sitting.advance()
        assert sitting.level == 1
        prepare()
        sitting.answers = right_answers(sitting.problem)
        sitting.check()
        sitting.check()
        assert str(sitting.score) == expected
    sitting.advance()
    assert sitting.level == 2


def test_weak_topics_come_up_more_often():
    score, chance = Score("hard:8/8 soft:0/8 rubbish"), Random(0)
    drawn = Counter(score.draw(chance) for _ in range(2000))
    assert drawn["soft"] > 1.4 * drawn["smo"] > 3 * drawn["hard"] > 0


def test_the_command_writes_a_document_with_hidden_answers(tmp_path):
    path = tmp_path / "a.svmdesk"
    assert main(["problems", "--kind", "soft", "--count", "4", "-o", str(path)]) == 0
    scenes = decode(path.read_bytes())
    assert len(scenes) == 4
    assert all(
        s.outlook.hides_answers and s.notes and s.answer and not s.model.hard for s in scenes
    )


@pytest.mark.parametrize(
    "options",
    [
        "--count 0 -o a.pdf",
        "-o a.txt",
        "-o a.pdf --solutions a.pdf",
        "-C 0 -o a.pdf",
        "b.csv --seed 0 -o a.pdf",
    ],
)
def test_a_bad_call_writes_nothing(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["problems", *options.split()]) == 2 and not list(tmp_path.iterdir())
