"""A sitting: the open exercise, what has been tried on it, and the score by topic."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from svmdesk.teaching.exam.notation import Step
from svmdesk.teaching.practice.kinds import KINDS
from svmdesk.teaching.practice.marking import Verdict, judge, rows_in
from svmdesk.teaching.practice.problem import LEVELS
from svmdesk.teaching.practice.setting import problem_of

_RIGHT_FOR_A_LEVEL = 2


class Score:
    """It is kept as text, such as "hard:2/3 soft:0/1"."""

    def __init__(self, text: str = "") -> None:
        self.right, self.tried = Counter[str](), Counter[str]()
        for kind, right, tried in re.findall(r"(\w+):(\d{1,9})/(\d{1,9})", text):
            self.right[kind], self.tried[kind] = min(int(right), int(tried)), int(tried)

    def __str__(self) -> str:
        return " ".join(f"{kind}:{self.right[kind]}/{n}" for kind, n in self.tried.items())

    def level(self, kind: str) -> int:
        return min(LEVELS[-1], 1 + self.right[kind] // _RIGHT_FOR_A_LEVEL)

    def draw(self, chance: Random) -> str:
        """A topic, the more often the likelier it is to be got wrong."""
        weights = [(self.tried[k] - self.right[k] + 1) / (self.tried[k] + 2) for k in KINDS]
        return chance.choices(list(KINDS), weights)[0]


class Sitting:
    def __init__(self, score: Score, seed: int | None = None) -> None:
        self.score, self._chance = score, Random(seed)
        self.topic = ""  # any
        self.advance("" if score.tried else next(iter(KINDS)))

    def advance(self, kind: str = "") -> None:
        self.kind = kind or self.topic or self.score.draw(self._chance)
        self.level, self.seed = self.score.level(self.kind), self._chance.randrange(10**6)
        self.answers: dict[str, str] = {}
        self.verdict: Verdict | None = None
        self.hints, self.is_open, self.is_given_up = 0, True, False
        self.reword()

    def reword(self) -> None:
        """In the present language."""
        self.problem = problem_of(self.kind, self.level, self.seed)
        self._steps: Sequence[Step] = ()
        self.verdict = self.verdict and judge(self.problem, self.answers)

    @property
    def shown_steps(self) -> Sequence[Step]:
        if (self.hints or self.is_given_up) and not self._steps:
            self._steps = self.problem.solution()
        return self._steps if self.is_given_up else self._steps[: self.hints]

    @property
    def has_more_hints(self) -> bool:
        return len(self.shown_steps) < max(len(self._steps), 1)

    @property
    def chosen(self) -> frozenset[int]:
        return rows_in(self.answers.get("support", ""))

    def answer(self, key: str, text: str) -> None:
        self.answers[key], self.verdict = text, None

    def toggle(self, row: int) -> None:
        self.answer("support", ", ".join(str(n + 1) for n in sorted(self.chosen ^ {row})))

    def _close(self, is_right: bool) -> None:
        """Only the first attempt counts, and only one without hints is scored as right."""
        if self.is_open:
            self.score.tried[self.kind] += 1
            self.score.right[self.kind] += is_right and not self.hints
        self.is_open = False

    def check(self) -> None:
        self.verdict = judge(self.problem, self.answers)
        if self.verdict.marks:
            self._close(self.verdict.is_right)

    def hint(self) -> None:
        self.hints += 1

    def give_up(self) -> None:
        self.is_given_up = True
        self._close(False)
