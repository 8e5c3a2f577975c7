"""Several two-class problems on parts of one set of points. Only those that changed are solved."""

from collections.abc import Callable, Generator
from typing import NamedTuple

import numpy as np

from svmdesk.solver.slices import quietly
from svmdesk.solver.types import Indices, Vector
from svmdesk.svm.fit import Fit
from svmdesk.svm.posing import Posed
from svmdesk.svm.training import train_posed

Key = tuple[float, float]
Split = Callable[[Vector], dict[Key, tuple[Indices, Vector]]]  # labels → each problem's rows and t


class Member(NamedTuple):
    rows: Indices
    posed: Posed
    fit: Fit
    is_fresh: bool = True  # solved this time, and not just kept


class Family(NamedTuple):
    posed: Posed  # of all the points
    split: Split
    members: dict[Key, Member]


def _is_same(a: Vector | Indices | None, b: Vector | Indices | None) -> bool:
    return a is b or (a is not None and b is not None and a.tobytes() == b.tobytes())


def train_family(posed: Posed, split: Split, start: Family | None) -> Generator[None, None, Family]:
    kernel, C, points, labels, ids = posed[:5]
    old = start.members if start else {}
    if (
        start
        and start.split is split
        and _is_same(labels, start.posed.t)
        and _is_same(ids, start.posed.ids)
    ):
        parts = {key: (rows, was.t, was.ids) for key, (rows, was, *_) in old.items()}
    else:
        names = np.arange(len(labels)) if ids is None else ids
        parts = {key: (rows, t, names[rows]) for key, (rows, t) in split(labels).items()}
    members, same_model = {}, start is not None and start.posed[:2] == (kernel, C)
    for key, (rows, t, own_ids) in parts.items():
        part, was = Posed(kernel, C, points.take(rows, axis=1), t, own_ids, None, t), old.get(key)
        if was and same_model and all(map(_is_same, part[2:5], was.posed[2:5])):
            members[key] = Member(rows, was.posed, was.fit, False)
        else:
            fit = yield from quietly(train_posed(part, was.fit._checkpoint if was else None))
            members[key] = Member(rows, part, fit)
    return Family(posed, split, members)
