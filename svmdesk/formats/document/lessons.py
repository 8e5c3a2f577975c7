"""The built-in lessons. Each has one file of scenes, and one of words for each language.

A scene is a table of a document's fields, laid over the example that it starts from: a `preset`,
or `generated` points. `fresh` draws that many test points, and `hold_out` takes that share.
"""

import json
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from svmdesk.document import edits
from svmdesk.document.presets import GENERATORS, PRESETS
from svmdesk.document.scene import Scene
from svmdesk.formats import files
from svmdesk.formats.document import document_file
from svmdesk.teaching.held_out import with_fresh_test_points
from svmdesk.text import mark
from svmdesk.text.language import language, spell

Table = dict[str, Any]

LESSONS = {
    "1-margin": mark("The Widest Margin"),
    "2-dual": mark("Support Vectors and the Dual"),
    "3-slack": mark("Outliers, Slack and C"),
    "4-loss": mark("Hinge Against Logistic Loss"),
    "5-kernel": mark("The Kernel Trick"),
    "6-gamma": mark("γ, Overfitting and Cross-Validation"),
    "7-smo": mark("Inside SMO"),
    "8-beyond": mark("More Classes, Regression and Probabilities"),
    "9-rare": mark("Rare Classes, ROC, ν and Outliers"),
    "10-real": mark("Real Data with Many Features"),
}


def path_of(lesson: str, language: str = "") -> Path:
    """Of its scenes, or of its words in a language."""
    return files.BUILT_IN / language / f"{lesson}.toml"


def _example(fields: Table) -> Scene:
    """It takes the fields that it uses out of the table."""
    scene = PRESETS[fields.pop("preset")].scene() if "preset" in fields else Scene()
    if recipe := fields.pop("generated", None):
        scene = GENERATORS[recipe.pop("name")].scene(**recipe)
    if count := fields.pop("fresh", 0):
        scene = with_fresh_test_points(scene, count, seed=0)
    if share := fields.pop("hold_out", 0):
        scene = edits.hold_out(scene, share, seed=0)
    return scene


def _overlaid(under: Any, over: Any) -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _overlaid(under.get(key), value) for key, value in over.items()}
    return over


def scenes_of(lesson: str) -> list[Scene]:
    tables, words = (
        tomllib.loads(files.read(path_of(lesson, each)).decode()) for each in ("", language())
    )
    document = json.loads(document_file.encode([_example(each) for each in tables.values()]))
    document["scenes"] = [
        _overlaid(example, fields | words[name])
        for example, (name, fields) in zip(document["scenes"], tables.items(), strict=True)
    ]
    return [
        replace(scene, notes=spell(scene.notes), answer=spell(scene.answer), cues=spell(scene.cues))
        for scene in document_file.decode(json.dumps(document).encode())
    ]
