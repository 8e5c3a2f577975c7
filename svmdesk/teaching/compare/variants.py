"""From a comparison as it is typed to each panel's model and title."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from svmdesk.document import edits
from svmdesk.document.class_weights import BALANCED, CLASS_WEIGHT
from svmdesk.document.model import Model
from svmdesk.document.planes import with_new_f
from svmdesk.document.scene import Comparison, Scene
from svmdesk.svm.kernels import KERNELS, Kernel
from svmdesk.svm.options import PENALTY, Option
from svmdesk.tasks.catalogue import OPTIONS, TASKS, configured, task_of
from svmdesk.teaching.compare.rivals import CLASSIFIERS
from svmdesk.text import mark, numbers, tr

MOST_PANELS = 6


class Variant(NamedTuple):
    title: str
    model: Model
    rival: str = ""  # the other classifier that takes the SVM's place
    runs_or_k: int = 0


def _one_of(name: str, names: list[str]) -> ValueError:
    return ValueError(tr("{name} must be one of: {names}.", name=name, names=", ".join(names)))


def _with_option(scene: Scene, option: Option[float] | Option[str], **values: object) -> Model:
    scene = configured(scene, None, **values)
    if option not in task_of(scene).options:
        name = tr("class weights") if option is CLASS_WEIGHT else option.title
        raise ValueError(tr("This task has no {name} to compare.", name=name))
    return scene.model


def _by_option(scene: Scene, name: str, text: str) -> Variant:
    option, value = OPTIONS[name], numbers.typed(text)
    if option is PENALTY and (value == math.inf or text in ("inf", "∞")):
        return Variant("C = ∞", _with_option(scene, option, hard=True))
    model = _with_option(edits.set_model(scene, hard=False), option, **{name: value})
    is_hard = scene.model.hard and option is not PENALTY and model.task == scene.model.task
    return Variant(f"{option.title} = {numbers.exact(value)}", replace(model, hard=is_hard))


def _kernel_with(scene: Scene, name: str) -> Kernel:
    """The scene's, or else the first that is tuned by this parameter."""
    if name in scene.model.kernel.values:
        return scene.model.kernel
    kernels = (kind() for kind in KERNELS.values())
    first = next(each for each in kernels if each.tuned and each.tuned.name == name)
    return first.suited_to(scene.training_points)


def _by_parameter(scene: Scene, name: str, text: str) -> Variant:
    kernel = replace(_kernel_with(scene, name), **{name: numbers.typed(text)})
    symbol = next(each.title for each in kernel.parameters if each.name == name)
    title = f"{tr(kernel.title)}, {symbol} = {numbers.exact(kernel.values[name])}"
    return Variant(title, edits.set_kernel(scene, kernel).model)


def _by_kernel(scene: Scene, name: str, text: str) -> Variant:
    """Its parameters may follow, as in rbf:0.5."""
    (kind, *given), kernel = text.split(":"), scene.model.kernel
    if kind not in KERNELS:
        raise _one_of(name, list(KERNELS))
    if kind != kernel.name:
        kernel = KERNELS[kind]().suited_to(scene.training_points)
    if len(given) > len(kernel.values):
        raise ValueError(tr("{text!r} has too many numbers.", text=text))
    kernel = replace(kernel, **dict(zip(kernel.values, map(numbers.typed, given), strict=False)))
    values = (f"{p.title} = {numbers.exact(kernel.values[p.name])}" for p in kernel.parameters)
    return Variant(", ".join([tr(kernel.title), *values]), edits.set_kernel(scene, kernel).model)


def _by_weights(scene: Scene, _: str, text: str) -> Variant:
    """none, balanced, or a weight for each class in order, as in 1:5."""
    _with_option(scene, CLASS_WEIGHT)
    setting = CLASS_WEIGHT.checked("" if text == "none" else text.replace(":", ","))
    named = {"": tr("Equal weights"), BALANCED: tr("Balanced weights")}
    title = named.get(setting) or tr("Weights {ratio}", ratio=setting.replace(",", " : "))
    return Variant(title, scene.model.with_option(CLASS_WEIGHT, setting))


def _spelling(title: str) -> str:
    return title.lower().replace("ν", "nu").replace("ε", "epsilon").replace(" ", "-")


def _kin(scene: Scene) -> dict[str, str]:
    """The tasks that do this scene's job, by their short titles."""
    family = TASKS[scene.model.task].family
    return {_spelling(t.short_title): t.name for t in TASKS.values() if t.family == family}


def _by_model(scene: Scene, name: str, text: str) -> Variant:
    (kind, _, count), kin = _spelling(text).partition(":"), _kin(scene)
    if other := CLASSIFIERS.get(kind):
        number = numbers.typed(count) if count else other.usual
        if count and not other.most:
            raise ValueError(tr("{text!r} has too many numbers.", text=text))
        if count and number not in range(1, other.most + 1):
            rule = mark("{name} must be a whole number from 1 to {most}.")
            raise ValueError(tr(rule, name=f"{kind}:N", most=other.most))
        title = tr(other.title, count=int(number), C=numbers.exact(scene.model.C))
        return Variant(title, scene.model, kind, int(number))
    known = kin | {each: each for each in kin.values()}
    known |= dict.fromkeys(("svm", "svc"), TASKS[scene.model.task].family)
    if not (task := known.get(kind)):
        raise _one_of(name, [*kin, *CLASSIFIERS])
    model = configured(scene, task).model
    return Variant(f"{tr(TASKS[task].short_title)}: {TASKS[task].describe(model)}", model)


class Setting(NamedTuple):
    title: str
    vary: Callable[[Scene, str, str], Variant]
    usual: str


SETTINGS = {
    "C": Setting("C", _by_option, "0.01 1 100"),
    "gamma": Setting("γ", _by_parameter, "0.1 1 10"),
    "degree": Setting(mark("Degree"), _by_parameter, "1 2 3 5"),
    "kernel": Setting(mark("Kernel"), _by_kernel, "linear poly rbf"),
    "nu": Setting("ν", _by_option, "0.1 0.3 0.6"),
    "weights": Setting(mark("Weights"), _by_weights, "none balanced 5:1 1:5"),
    "model": Setting(mark("Model"), _by_model, "svm perceptron logistic knn"),
}


def typed_comparison(setting: str, values: str) -> Comparison:
    plain = unicodedata.normalize("NFKC", values).lower()
    return Comparison(setting, tuple(re.findall(r"[^,、\s]+", plain)))


def usual(scene: Scene, setting: str) -> Comparison:
    values = tuple(SETTINGS[setting].usual.split())
    if setting == "gamma":
        kernel, X = _kernel_with(scene, setting), scene.training_points
        values = tuple(f"{kernel.gamma_for(float(each), X):g}" for each in values)
    if setting == "C" and scene.model.kernel.is_linear:  # where 1 and 100 often look alike
        values = "0.01", "0.1", "100"
    if setting == "model" and not scene.model.uses_labels:
        values = tuple(_kin(scene))
    return Comparison(setting, values)


def comparison_of(scene: Scene) -> Comparison:
    return scene.comparison or usual(scene, "C" if PENALTY in task_of(scene).options else "nu")


def check_form(comparison: Comparison) -> None:
    if comparison.setting not in SETTINGS:
        raise _one_of(tr("What differs"), list(SETTINGS))
    if not 2 <= len(comparison.values) <= MOST_PANELS:
        raise ValueError(tr("A comparison needs two to six values."))


def variants_of(scene: Scene) -> list[Variant]:
    """A ValueError says why there are none."""
    name, values = comparison = comparison_of(scene)
    check_form(comparison)
    variants = [SETTINGS[name].vary(scene, name, text) for text in values]
    for each in variants:
        TASKS[each.model.task].check(each.model)
    return variants


def usable_variants(scene: Scene) -> list[Variant]:
    try:
        return variants_of(scene)
    except ValueError:  # the view says why
        return []


def shared_settings(scene: Scene) -> list[str]:
    """What the panels' SVMs have in common."""
    models = [each.model for each in usable_variants(scene) if not each.rival]
    listed = [[tr(TASKS[m.task].title), *TASKS[m.task].settings(m)] for m in models]
    return [each for each in next(iter(listed), []) if all(each in other for other in listed)]


def compared(scene: Scene, comparison: Comparison) -> Scene:
    """With these panels, or a ValueError."""
    variants_of(scene := replace(scene, comparison=comparison))
    return scene


def adopt(scene: Scene, index: int) -> Scene:
    """Take a panel's model. The panels stay as they are."""
    variants, comparison = variants_of(scene), comparison_of(scene)
    if SETTINGS[comparison.setting].vary is _by_kernel:  # or the old kernel's values would be lost
        kernels = (each.model.kernel for each in variants)
        spelled = (":".join([k.name, *map(repr, k.values.values())]) for k in kernels)
        comparison = comparison._replace(values=tuple(spelled))
    return with_new_f(replace(scene, model=variants[index].model, comparison=comparison))
