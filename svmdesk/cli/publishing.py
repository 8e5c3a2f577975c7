"""What `render` writes besides single figures: a handout, a web page or an animation."""

from argparse import Namespace

from svmdesk.cli.loading import Refusal, remark
from svmdesk.document.scene import Scene
from svmdesk.studies.sweep import Sweep, parameters_of, usual_values
from svmdesk.text import tr
from svmdesk.ui.export import animations, figures, web_page
from svmdesk.ui.export.handout import handout
from svmdesk.ui.export.running import Export, run_through


def check_options(options: Namespace, suffix: str) -> None:
    if options.sweep and suffix != animations.SUFFIX:
        raise Refusal(tr("--sweep makes an animation, so the output must end in .gif."))
    if suffix == web_page.SUFFIX and (options.size or options.view != "canvas"):
        remark(tr("--size and --view have no effect on a web page."))


def _animation(scene: Scene, options: Namespace) -> Export[bytes]:
    if scene.outlook.hides_answers and not options.answers:
        raise Refusal(tr("The answers are hidden.") + tr(" Give {options}.", options="--answers"))
    is_run = options.view == "smo" and not options.sweep
    natural = figures.natural_size("canvas" if is_run else options.view, scene)
    layout = figures.Layout(figures.checked_size(options.size) if options.size else natural)
    if is_run:
        return animations.stepping(scene, layout)
    if options.view == "lift" and not options.sweep:
        return animations.turning(scene, layout)
    usual = usual_values(scene, main := parameters_of(scene)[0])
    try:
        sweep = Sweep.between(scene, *options.sweep or (main.name, usual[0], usual[-1]))
    except ValueError as error:
        raise Refusal(str(error)) from error
    return animations.sweeping(scene, sweep, layout, options.view)


def encode(scenes: list[Scene], suffix: str, options: Namespace) -> bytes:
    if suffix == animations.SUFFIX:
        return run_through(_animation(scenes[0], options))
    if suffix == web_page.SUFFIX:
        return run_through(web_page.web_page(scenes, options.file.stem, options.answers))
    return run_through(handout(scenes, options.answers))
