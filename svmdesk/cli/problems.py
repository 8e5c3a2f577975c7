"""`svmdesk problems`."""

import os
import sys
from argparse import Namespace

from svmdesk.cli.loading import Refusal, about, check_output, load, with_model_options
from svmdesk.formats import files
from svmdesk.formats.document import document_file
from svmdesk.teaching.practice.kinds import KINDS, MOST_PROBLEMS
from svmdesk.text import tr

_GENERATING = {"kind", "count", "seed"}
_ALWAYS = {"command", "lang", "file", "output", "solutions"}


def _check(options: Namespace) -> None:
    given = {
        name for name, value in vars(options).items() if value is not None and value is not False
    }
    if options.file and given & _GENERATING:
        raise Refusal(tr("--kind, --count and --seed make new problems: give them without FILE."))
    if not options.file and given - _GENERATING - _ALWAYS:
        raise Refusal(tr("The model and data options need a FILE."))
    if options.count is not None and not 1 <= options.count <= MOST_PROBLEMS:
        raise Refusal(tr("--count must be from 1 to {most}.", most=MOST_PROBLEMS))
    if options.solutions and options.solutions.resolve() == options.output.resolve():
        raise Refusal(tr("The sheet and its solutions need two files."))


def problems(options: Namespace) -> int:
    from svmdesk.teaching.practice import setting

    _check(options)
    opened, index = load(options) if options.file else (None, 0)
    suffixes = (".pdf",) if opened else (document_file.SUFFIX, ".pdf")
    is_printed = check_output(options.output, suffixes, opened) == ".pdf"
    if options.solutions:
        check_output(options.solutions, (".pdf",), opened)
    if opened:
        scenes = opened.scenes if options.scene is None else [opened.scenes[index]]
        found = setting.own_problems([with_model_options(scene, options) for scene in scenes])
        variant = ""
    else:
        seed = 1 if options.seed is None else options.seed
        found = setting.problems_of(options.kind, options.count or len(KINDS), seed)
        variant = tr("Variant {n}", n=seed)
    contents = {}
    if not is_printed:
        contents[options.output] = document_file.encode(list(map(setting.as_scene, found)))
    if is_printed or options.solutions:
        os.environ["QT_QPA_PLATFORM"] = "offscreen" if sys.platform == "linux" else ""

        from svmdesk.ui.export.homework import sheet_of, solutions_of
        from svmdesk.ui.shell.app import application

        application()
        if is_printed:
            contents[options.output] = sheet_of(found, variant)
        if options.solutions:
            contents[options.solutions] = solutions_of(found, variant)
    for path, content in contents.items():
        with about(path):
            files.write(path, content)
    return 0
