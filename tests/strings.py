"""Every string that the source hands to `tr`, `trn` or `mark`."""

import ast
from pathlib import Path

import svmdesk

SOURCES = sorted(Path(svmdesk.__file__).parent.rglob("*.py"))


def calls():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call):
                yield path, getattr(node.func, "id", None) or getattr(node.func, "attr", ""), node


def translatable():
    found = {}
    for _, name, call in calls():
        for argument in call.args[: {"tr": 1, "mark": 1, "trn": 2}.get(name, 0)]:
            if isinstance(argument, ast.Constant):
                found[argument.value] = None
    return list(found)
