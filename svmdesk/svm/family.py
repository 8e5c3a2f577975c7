"""Several two-class problems on parts of one set of points. Only those that changed are solved."""

from collections.abc import Callable, Generator
from typing import NamedTuple

import numpy as np

from svmdesk.base.arrays import Indices, Vector
from svmdesk.base.slices import quietly
from svmdesk.solver.starts import have_stayed
from svmdesk.svm.fit import Fit
from svmdesk.svm.posing import Posed
from svmdesk.svm.training import Progress, train

Key = tuple[float, float]
Split = Callable[[Vector], dict[Key, tuple[Indices, Vector]]]  # labels → each problem's rows and t
Part = tuple[Indices, Vector, Indices]  # rows, t and ids
Trainer = Callable[[Posed, object], Generator[Progress | None, None, Fit]]  # compared by ==


class Member(NamedTuple):
    rows: Indices
    posed: Posed
    fit: Fit
    is_fresh: bool = True  # solved this time, and not just kept


class Family(NamedTuple):
    posed: Posed  # of all the points
    split: Split
    parts: dict[Key, Part]
    members: dict[Key, Member]
    trainer: Trainer


def _is_same(a: Vector | Indices | None, b: Vector | Indices | None) -> bool:
    return a is b or (a is not None and b is not None and a.tobytes() == b.tobytes())


def _parts(posed: Posed, split: Split, start: Family | None) -> dict[Key, Part]:
    if (
        start
        and start.split is split
        and _is_same(posed.t, start.posed.t)
        and _is_same(posed.ids, start.posed.ids)
    ):
        return start.parts
    ids = np.arange(len(posed.t)) if posed.ids is None else posed.ids
    return {key: (rows, t, ids[rows]) for key, (rows, t) in split(posed.t).items()}


def train_family(
    posed: Posed, split: Split, start: Family | None, trainer: Trainer = train
) -> Generator[None, None, Family]:
    (kernel, C, points), parts = posed[:3], _parts(posed, split, start)
    members, old = {}, start.members if start else {}
    was_model = start and (*start.posed[:2], start.trainer)
    same_model = was_model == (kernel, C, trainer)
    for key, (rows, t, ids) in parts.items():
        fit, own, weights = None, None, posed.weights_at(rows)
        if was := old.get(key):
            _, part, fit, _ = was
            if part.points.shape == (len(points), len(rows)) and have_stayed(
                points, rows, part.points
            ):
                own = part.points
                if same_model and all(
                    map(_is_same, (t, ids, weights), (part.t, part.ids, part.weights))
                ):
                    members[key] = Member(rows, part, fit, False)
                    continue
        # Problems on the very same array of points share their kernel rows.
        if own is None:
            is_all = len(rows) == len(posed.t) and (rows[1:] > rows[:-1]).all()
            own = points if is_all else points.take(rows, 1)
        part = Posed(kernel, C, own, t, ids, None, t, weights)
        members[key] = Member(rows, part, (yield from quietly(trainer(part, fit))))
    return Family(posed, split, parts, members, trainer)
