"""Reads a working's LaTeX as an examiner would, and evaluates every statement in it."""

import re
from functools import cache

import numpy as np

_SPELLINGS = (
    (r"\\left|\\right|\\,", " "),
    (r"(\d) \\times 10\^\{(-?\d+)\}", r"\1e\2"),
    (r"\\begin\{pmatrix\}(.*)\\end\{pmatrix\}",
     lambda m: "((" + m[1].replace("&", ",").replace("\\\\", "),(") + "))"),
    (r"\\sum_m \\sum_n \\alpha_m \\alpha_n H_\{mn\}", " quadratic "),
    (r"\\sum_n \\alpha_n t_n (x\^\{\(n\)\}|\\phi\(x\^\{\(n\)\}\))", " w "),
    (r"\\sum_m \\alpha_m t_m K\(x\^\{\(m\)\},", " g("),
    (r"\\sum_n \\alpha_n t_n", " balance "),
    (r"\\sum_n \\alpha_n", " total "),
    (r"C \\sum_n \\xi_n|\\sum_n C_n \\xi_n", " cost "),
    (r"\\\|w\\\|", " norm "),
    (r"x\^\{\((\d+)\)\}", r" X[\1] "),
    (r"H_\{(\d+),S\}", r" rows[\1] "),
    (r"\\?(alpha|xi|mu|t|C|w|x)_\{(\d+)\}", r" \1_[\2] "),
    (r"\^\\top", " @ "),
    (r"\\cdot", " * "),
    (r"\\(sqrt|phi|cos|sin)", r" \1"),
)  # fmt: skip
_TOKEN = re.compile(r"\d+\.?\d*(?:e-?\d+)?|[A-Za-z_]+(?:\[\d+\])?|\S")
_CALLED = {"sqrt", "phi", "cos", "sin", "f", "g", "K"}
_RELATION = re.compile(r"(=|\\approx|\\geq|\\leq|<|>)")
_GENERAL = (
    "H_{mn} =",
    r"\sum_m H_{nm}",
    "K(x,x')",
    "q =",
    "c =",
    r"\gamma =",
)


@cache
def _python(latex):
    for pattern, replacement in _SPELLINGS:
        latex = re.sub(pattern, replacement, latex)
    for _ in range(3):
        latex = re.sub(r"(?<!frac)(sqrt|cos|sin|\^)\{([^{}]*)\}", r"\1(\2)", latex)
        latex = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", latex)
    source, last = "", "("
    for token in _TOKEN.findall(latex):
        follows_value = last == ")" or (last[0].isalnum() and last not in _CALLED)
        source += "*" * (follows_value and (token == "(" or token[0].isalnum()))
        source += "group(" if token == "(" and last not in _CALLED else token.replace("^", "**")
        last = token
    return source


def _statements(remark):
    text = " ".join(piece + "\n" * bool(re.search(r"(?<!\\),$", piece)) for piece in remark.latex)
    return [each.strip() for each in text.split(",\n") if each]


def _numbered(values):
    return dict(enumerate(values, 1))


class Examiner:
    """It trusts α and b, and works out all else from the points and `kernel(A, B)`."""

    def __init__(self, working, X, t, bounds, kernel):
        self.working, self.X, self.t, self.bounds = working, np.array(X, float), np.array(t), bounds
        self.kernel, self.H = kernel, np.outer(t, t) * kernel(self.X, self.X)
        self.best, self.b = np.array(working.alpha, float), float(working.b)
        self.random = np.random.default_rng(0)
        self.x, self.map, self.count = self.random.uniform(0.5, 2, len(X[0])), "", 0
        self.tolerance = 1e-10 if working.is_exact else 1e-4
        self.alpha, self.rules, self.slopes, self.images = self.best, {}, [], self.X

    def g(self, x):
        return self.kernel(x[None], self.X)[0] @ (self.best * self.t)

    def phi(self, x):
        names = {"x_": _numbered(x), "group": lambda *v: np.squeeze(v), **vars(np)}
        return np.atleast_1d(eval(self.map, names)) if self.map else x

    def names(self, alpha):
        xi = np.maximum(0, 1 - self.H @ self.best - self.t * self.b)
        w, quadratic = (self.best * self.t) @ self.images, alpha @ self.H @ alpha
        S = np.flatnonzero(self.best)
        return {
            "alpha_": _numbered(alpha), "xi_": _numbered(xi), "t_": _numbered(self.t),
            "mu_": _numbered(self.bounds - alpha), "C_": _numbered(self.bounds),
            "C": self.bounds[0], "w_": _numbered(w), "w": w, "b": self.b, "H": self.H,
            "H_S": self.H[np.ix_(S, S)], "rows": _numbered(self.H[:, S]), "X": _numbered(self.X),
            "x": self.x, "x_": _numbered(self.x), "quadratic": quadratic,
            "norm": np.sqrt(max(quadratic, 0)), "balance": alpha @ self.t, "total": alpha.sum(),
            "cost": self.bounds @ xi if np.isfinite(self.bounds[0]) else 0,
            "W": alpha.sum() - quadratic / 2, "f": lambda x: self.g(x) + self.b, "g": self.g,
            "K": lambda a, b: self.kernel(a[None], b[None])[0, 0], "phi": self.phi,
            "sqrt": np.sqrt, "cos": np.cos, "sin": np.sin, "group": lambda *v: np.squeeze(v),
        }  # fmt: skip

    def value(self, latex, alpha=None):
        if not self.map:  # the RBF's φ cannot be written down
            latex = latex.replace(r"w^\top \phi(", "g(")
        return eval(_python(latex), self.names(self.alpha if alpha is None else alpha))

    def holds(self, statement):
        sides = _RELATION.split(statement)
        values = [self.value(side) for side in sides[::2]]
        largest = max(map(float, re.findall(r"\d+\.\d+", statement)), default=1)
        scale = 10 * max(1, largest, *(np.abs(v).max() for v in values))
        left = values[0]
        for relation, right in zip(sides[1::2], values[1:], strict=True):
            slack = scale * (1e-4 if relation == r"\approx" else self.tolerance)
            low, high = np.min(left - right), np.max(left - right)
            verdicts = {r"\geq": low >= -slack, r"\leq": high <= slack, "<": high < 0, ">": low > 0}
            assert verdicts.get(relation, max(-low, high) <= slack), (statement, values)
            left = right
        self.count += 1

    def substituted(self, free):
        """α with the substitutions that have been stated so far."""
        alpha = free.copy()
        for _ in range(3):
            for n, rule in self.rules.items():
                alpha[n] = self.value(rule, alpha)
        return alpha

    def calculus(self, statement, free):
        """A line of the search among two or three points."""
        sides = _RELATION.split(statement)
        if found := re.fullmatch(r"\\alpha_\{(\d)\} (?:=|\\approx) (.*)", statement):
            self.rules[int(found[1]) - 1] = found[2]
        elif found := re.match(r"\\frac\{\\partial W\}\{\\partial \\alpha_\{(\d)", statement):
            move = np.eye(len(free))[int(found[1]) - 1] / 2
            up, down = (self.value("W", self.substituted(free + way)) for way in (move, -move))
            slope = self.value(sides[2], self.substituted(free))
            assert np.isclose(slope, up - down, atol=100 * self.tolerance), statement
            self.slopes.append(sides[2])
        elif found := re.search(r"\\leq \\alpha_\{(\d)", statement):
            for end in sides[::4]:
                at = np.where(np.arange(len(free)) == int(found[1]) - 1, self.value(end), free)
                room = np.r_[self.substituted(at), self.bounds - self.substituted(at)]
                assert room.min() > -1e-4 and (np.abs(room) < 1e-4).sum() >= len(free) - 1, (
                    statement
                )
        else:
            self.alpha = self.substituted(free)
            assert abs(self.alpha @ self.t) < 10 * self.tolerance * max(1, *abs(self.alpha))
            self.holds(statement)

    def search(self, remarks):
        free, first = self.random.uniform(0.1, 1, len(self.t)), {}
        for remark in remarks:
            if remark.words.startswith("Edge"):
                self.rules, self.slopes = dict(first), []
            for statement in _statements(remark):
                self.calculus(statement, free)
            first = first or dict(self.rules)
            if self.slopes and np.allclose(*(self.substituted(free * k) for k in (1, 2))):
                for slope in self.slopes:
                    assert abs(self.value(slope, self.substituted(free))) < 1e3 * self.tolerance
                self.slopes = []

    def statement(self, key, remark, statement):
        left = _RELATION.split(statement)[0]
        self.alpha = self.best
        if statement.startswith(r"\phi(x) ="):
            self.map = _python(statement.partition("=")[2])
            images = self.images = np.array([self.phi(x) for x in self.X])
            assert np.allclose(images @ images.T, self.kernel(self.X, self.X)), statement
        elif remark.words == "Minimize":
            self.holds(rf"{statement} = \sum_n \alpha_n - \frac{{1}}{{2}}\|w\|^2")
        elif key == "primal" and left.endswith("b "):
            self.point += 1
            self.holds(f"t_{{{self.point}}} f(x^{{({self.point})}}) = {statement}")
        elif key == "dual" and left == "W ":
            self.alpha = self.random.uniform(size=len(self.t)) * (
                self.best > 0 if len(self.t) > 8 else 1
            )
            self.holds(statement)
        elif remark.words.startswith(("The separating", "The decision boundary")):
            self.holds(f"f(x) = {left}")
        elif remark.words.startswith("or,"):
            ratios = []
            for _ in range(2):
                self.x = self.random.uniform(0.5, 2, len(self.x))
                ratios.append(self.value(left) / self.value("f(x)"))
            assert np.isclose(*ratios) and ratios[0] > 0, statement
        else:
            self.holds(statement)

    def mark(self):
        """Return how many statements were evaluated."""
        self.point = 0
        for key, _, remarks in self.working.steps:
            if key == "alpha" and len(self.t) <= 3:
                self.search(remarks[:-1])
                remarks = remarks[-1:]
            for remark in remarks:
                for statement in _statements(remark):
                    if not statement.startswith(_GENERAL):
                        self.statement(key, remark, statement)
        assert self.point == len(self.t)
        return self.count
