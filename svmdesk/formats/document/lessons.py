"""The built-in lessons: ordinary documents, in a folder for each language."""

from dataclasses import replace
from pathlib import Path

from svmdesk.document.scene import Scene
from svmdesk.formats import files
from svmdesk.formats.document import document_file
from svmdesk.text import mark
from svmdesk.text.language import language, spell

LESSONS = {
    "1-margin": mark("The Widest Margin"),
    "2-dual": mark("Support Vectors and the Dual"),
    "3-slack": mark("Outliers, Slack and C"),
    "4-loss": mark("Hinge Against Logistic Loss"),
    "5-kernel": mark("The Kernel Trick"),
    "6-gamma": mark("γ, Overfitting and Cross-Validation"),
    "7-smo": mark("Inside SMO"),
    "8-beyond": mark("More Classes, Regression and Probabilities"),
}


def path_of(lesson: str) -> Path:
    return files.BUILT_IN / language() / f"{lesson}{document_file.SUFFIX}"


def scenes_of(lesson: str) -> list[Scene]:
    scenes = document_file.decode(files.read(path_of(lesson)))
    return [
        replace(scene, notes=spell(scene.notes), answer=spell(scene.answer)) for scene in scenes
    ]
