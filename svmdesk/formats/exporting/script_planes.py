"""The script's plot for a model with more features than the axes show."""

from collections.abc import Iterator

from svmdesk.readout.script import Script
from svmdesk.tasks.task import Outcome

_CENTRED = """\
centred = (X - X.mean(axis=0)) / scale
"""
_COMPONENTS = """\
across, up = (centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T).T
plt.scatter(across, up, c=t)
plt.gca().set(xlabel="first principal component", ylabel="second principal component")
"""
_MARGIN = """\
across = f(X)
varying = across - across.mean()
left = centred - np.outer(varying, varying @ centred) / (varying @ varying)
up = left @ np.linalg.svd(left, full_matrices=False)[2][0]
plt.scatter(across, up, c={colours})
for level in {levels}:
    plt.axvline(level, color="black", linestyle="--" if level else "-")
plt.gca().set(xlabel="f", ylabel="first component, with f taken out")
"""
_TUBE = """\
across, up = predict(X), t
ends, tube = np.array([across.min(), across.max()]), svr.epsilon * t_scale
plt.fill_between(ends, ends - tube, ends + tube, alpha=0.2)
plt.plot(ends, ends, color="black")
plt.scatter(across, up)
plt.gca().set(xlabel="prediction", ylabel="target")
"""
_RINGS = 'plt.scatter(across[{0}], up[{0}], s=180, facecolors="none", edgecolors="black")\n'
_SLICE = """\
def on_slice(places):
    points = np.tile({held}, (len(places), 1))
    points[:, {features}] = places
    return points

"""


def margin_plot(outcome: Outcome, script: Script) -> str:
    """With several classes it is the overview, since the script has no f of a sub-problem."""
    scene, surface = outcome.scene, outcome.surface
    if scene.model.target is not None:
        plot = _TUBE
    elif scene.has_several_classes or not (surface and outcome.margin_plane):
        plot = _CENTRED + _COMPONENTS
    else:
        plot = _CENTRED + _MARGIN.format(
            colours="t" if scene.model.uses_labels else None,
            levels=(-1, 0, 1) if surface.has_margins else (0,),
        )
    rings = _RINGS.format(script.support) if script.support else ""
    return f"{plot}{rings}plt.title({scene.title!r})\nplt.show()"


def onto_slice(outcome: Outcome, script: Script) -> Iterator[str]:
    """After these lines the script reads as if the axes were all that there is."""
    scene, model = outcome.scene, outcome.scene.model
    axes = [model.columns.index(k) for k in scene.outlook.plane]
    features = axes[: scene.embedding.features]
    yield _SLICE.format(held=[scene.held_values[k] for k in model.features], features=features)
    for name in ("f", "predict"):
        if f"def {name}(" in script.fit:
            yield f"{name} = lambda places, whole={name}: whole(on_slice(places))"
    yield f"X = X[:, {features}]"
    yield from [f"test = test[:, {axes}]"] * (len(scene.test_points) > 0)
    yield 'plt.suptitle("A slice, with the other features held fixed")'
