"""The command line's grammar."""

import argparse
import math
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from pathlib import Path
from typing import Any, NoReturn

from svmdesk import __version__
from svmdesk.document.outlook import LEAVE_ONE_OUT
from svmdesk.document.points import checked_coordinate
from svmdesk.readout.measures import SCORES
from svmdesk.studies.sweep import FRAMES, MOST_FRAMES
from svmdesk.svm.kernels import KERNELS
from svmdesk.svm.options import HARD, PENALTY, Choice, Number, Switch
from svmdesk.tasks.catalogue import OPTIONS, TASKS
from svmdesk.teaching.catalogue import VIEWS
from svmdesk.teaching.practice.kinds import KINDS
from svmdesk.text import mark, numbers, tr
from svmdesk.text.language import LANGUAGES, set_language, terminals_language

KERNEL_PARAMETERS = list({each.name: 0 for kind in KERNELS.values() for each in kind.parameters})
TUNED_PARAMETERS = sorted({tuned.name for kind in KERNELS.values() if (tuned := kind().tuned)})
TUNED_OPTIONS = [name for name, each in OPTIONS.items() if isinstance(each, Number) and each.grid]
TASK_OPTIONS = [
    option for option in OPTIONS.values() if option not in (PENALTY, HARD)
]  # both are -C

# argparse's own words, which it looks up through its `_`.
_ARGPARSE = (
    mark("usage: "),
    mark("positional arguments"),
    mark("options"),
    mark("show this help message and exit"),
    mark("the following arguments are required: %s"),
    mark("unrecognized arguments: %s"),
    mark("expected one argument"),
    mark("argument %(argument_name)s: %(message)s"),
    mark("invalid choice: %(value)r (choose from %(choices)s)"),
    mark("invalid %(type)s value: %(value)r"),
    mark("ambiguous option: %(option)s could match %(matches)s"),
)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"svmdesk: {message} ({tr('see {command}', command=f'{self.prog} --help')})\n")


def _number(text: str) -> float:
    if math.isnan(value := numbers.typed(text)):
        raise ArgumentTypeError(tr("{text!r} is not a number", text=text))
    return value


def _grid(text: str) -> list[float]:
    values = [_number(part) for part in text.split(",")]
    if len(values) > 100:
        raise ArgumentTypeError(tr("give at most 100 values"))
    return values


def _folds(text: str) -> int:
    if text == "loo":
        return LEAVE_ONE_OUT
    if not ((count := numbers.typed(text)).is_integer() and count >= 2):
        raise ArgumentTypeError(tr("give a whole number from 2 up, or loo"))
    return int(count)


def _coordinates(text: str) -> list[float]:
    try:
        return [checked_coordinate(_number(v)) for v in numbers.plain(text).strip("()").split(",")]
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in re.split("[,，、]", text) if name.strip())


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,6})[x×](\d{1,6})", text)):
        raise ArgumentTypeError(tr("give it as WIDTHxHEIGHT, such as 1600x1200"))
    return int(found[1]), int(found[2])


def _sweep(text: str) -> tuple[str, float, float, int]:
    if not (found := re.fullmatch(r"([^=]+)=([^:]+):([^:]+)(?::(\d{1,6}))?", text)):
        raise ArgumentTypeError(tr("give it as NAME=FROM:TO, such as gamma=0.1:100"))
    if not 2 <= (count := int(found[4] or FRAMES)) <= MOST_FRAMES:
        raise ArgumentTypeError(tr("give from 2 to {most} frames", most=MOST_FRAMES))
    return found[1].strip(), _number(found[2]), _number(found[3]), count


def _add_shared(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, help=tr("default: the system's language"))
    model = parser.add_argument_group(tr("model options, which override a document's"))
    model.add_argument("--kernel", choices=KERNELS, help=tr("default: linear"))
    model.add_argument(
        "-C", type=_number, metavar="VALUE|inf", help=tr("default: 1; inf is the hard margin")
    )
    for name in KERNEL_PARAMETERS:
        owners = (
            f"{kind.name}: {each.title}"
            for kind in KERNELS.values()
            for each in kind.parameters
            if each.name == name
        )
        model.add_argument(f"--{name}", type=_number, help=", ".join(owners))
    model.add_argument("--standardize", action="store_true", help=tr("train on z-scores"))
    model.add_argument(
        "--map", metavar="'x1, x2, x1*x2'", help=tr("train on these expressions of the features")
    )
    model.add_argument(
        "--predict",
        type=_coordinates,
        action="append",
        metavar="X1,X2",
        help=tr("ask about this point; may be repeated"),
    )
    model.add_argument("--task", choices=TASKS)
    for option in TASK_OPTIONS:
        how: dict[str, Any] = {"type": _number if isinstance(option, Number) else str}
        if isinstance(option, Switch):
            how = {"action": "store_const", "const": True}
        elif isinstance(option, Choice):
            how = {"choices": option.titles}
        model.add_argument(f"--{option.name.replace('_', '-')}", help=tr(option.meaning), **how)
    data = parser.add_argument_group(
        tr("data options"), tr("A COLUMN is a name, or a number from 1.")
    )
    data.add_argument("--x", metavar="COLUMN", help=tr("the horizontal coordinate"))
    data.add_argument("--y", metavar="COLUMN", help=tr("the vertical coordinate"))
    data.add_argument(
        "--features",
        type=_names,
        metavar="all|A,B,…",
        help=tr("the columns to train on; --x and --y then choose the axes"),
    )
    data.add_argument(
        "--labels", type=Path, metavar="FILE", help=tr("labels in a file of their own")
    )
    data.add_argument("--test", type=Path, metavar="FILE", help=tr("a file of test points"))
    data.add_argument("--label", metavar="COLUMN", help=tr("the class"))
    data.add_argument("--positive", metavar="LABEL", help=tr("the label that becomes +1"))
    data.add_argument(
        "--negative", metavar="LABEL", help=tr("the label that becomes −1; default: all others")
    )
    data.add_argument("--sheet", help=tr("a workbook's sheet, or a matrix; default: the first"))
    data.add_argument("--encoding", help=tr("a text file's encoding; default: detected"))
    data.add_argument(
        "--decimal", choices=("point", "comma"), help=tr("the decimal mark; default: detected")
    )
    data.add_argument(
        "--scene", type=int, metavar="N", help=tr("a document's scene; default: the first")
    )


def _window() -> ArgumentParser:
    parser = _Parser(
        prog="svmdesk",
        description=tr(
            "A trainer for support vector machines. With no command it opens the window."
        ),
        epilog=tr(
            "commands, each with its own --help:\n"
            "  svmdesk solve FILE          print the summary and the table\n"
            "  svmdesk work FILE           derive the solution step by step\n"
            "  svmdesk render FILE -o OUT  draw a view to PNG, SVG or PDF\n"
            "  svmdesk tune FILE           cross-validate over a grid"
        )
        + tr("\n  svmdesk problems -o OUT     set exercises, with solutions"),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--version", action="version", version=f"svmdesk {__version__}", help=tr("show the version")
    )
    return parser


def _solve() -> ArgumentParser:
    parser = _Parser(prog="svmdesk solve", description=tr("Print the summary and the table."))
    parser.add_argument("--json", action="store_true", help=tr("print strict JSON"))
    parser.add_argument(
        "--trace", action="store_true", help=tr("also list plain SMO's steps from α = 0")
    )
    parser.add_argument(
        "--save",
        type=Path,
        metavar="OUT",
        help=tr("also write a .svmdesk, .csv, .tex, .libsvm or .py file"),
    )
    return parser


def _work() -> ArgumentParser:
    parser = _Parser(
        prog="svmdesk work",
        description=tr("Derive the solution step by step, as in an exam. It is printed as LaTeX."),
    )
    parser.add_argument("--json", action="store_true", help=tr("print strict JSON"))
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=tr("a .pdf or .tex file"))
    return parser


def _render() -> ArgumentParser:
    parser = _Parser(prog="svmdesk render", description=tr("Draw a view, with no display needed."))
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help=tr("a .png, .svg, .pdf, .gif or .html file"),
    )
    parser.add_argument(
        "--sweep",
        type=_sweep,
        metavar="NAME=FROM:TO[:FRAMES]",
        help=tr("animate a parameter in a .gif; --view smo and --view lift animate too"),
    )
    parser.add_argument(
        "--answers", action="store_true", help=tr("include written answers and hidden solutions")
    )
    parser.add_argument("--view", choices=["canvas", *VIEWS], default="canvas")
    parser.add_argument(
        "--compare",
        metavar="C=0.01,1,100",
        help=tr("two to six panels, by C, gamma, degree, kernel, nu, weights or model"),
    )
    parser.add_argument(
        "--size", type=_size, metavar="WxH", help=tr("in pixels; the canvas defaults to 1600x1200")
    )
    return parser


def _tune() -> ArgumentParser:
    parser = _Parser(
        prog="svmdesk tune",
        description=tr("Cross-validate over a grid. For a data file the kernel defaults to rbf."),
    )
    parser.add_argument("--json", action="store_true", help=tr("print strict JSON"))
    parser.add_argument(
        "--folds", type=_folds, metavar="N|loo", help=tr("default: 5; loo is leave-one-out")
    )
    parser.add_argument("--score", choices=SCORES, help=tr("default: accuracy"))
    for name in (*TUNED_OPTIONS, *TUNED_PARAMETERS):
        parser.add_argument(
            f"--{name}-grid",
            type=_grid,
            metavar="A,B,…",
            help=tr("the values of {name}", name=name),
        )
    return parser


def _problems() -> ArgumentParser:
    parser = _Parser(
        prog="svmdesk problems",
        description=tr("Set exercises. With FILE, its scenes are the exercises."),
    )
    parser.add_argument("--kind", choices=KINDS, help=tr("default: each in turn"))
    parser.add_argument("--count", type=int, metavar="N", help=tr("default: 10"))
    parser.add_argument(
        "--seed", type=int, metavar="S", help=tr("another gives another variant; default: 1")
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help=tr("a .pdf sheet, or a .svmdesk document with a scene for each"),
    )
    parser.add_argument(
        "--solutions", type=Path, metavar="OUT.pdf", help=tr("also write the full solutions")
    )
    return parser


def parse(arguments: list[str]) -> Namespace:
    # The language is needed to build the parser, and may stand before the command.
    early = _Parser(prog="svmdesk", add_help=False, allow_abbrev=False)
    early.add_argument("--lang")
    known, arguments = early.parse_known_args(arguments)
    set_language(known.lang or terminals_language())
    vars(argparse)["_"] = tr
    for k in reversed(range(len(arguments) - 1)):  # or -1,2 would be taken for an option
        if arguments[k] in ("--predict", "--map") and not arguments[k + 1].startswith("--"):
            arguments[k : k + 2] = ["=".join(arguments[k : k + 2])]
    parsers = {
        "solve": _solve,
        "work": _work,
        "render": _render,
        "tune": _tune,
        "problems": _problems,
    }
    command = arguments.pop(0) if arguments and arguments[0] in parsers else "window"
    parser = parsers.get(command, _window)()
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        nargs="?" if command in ("window", "problems") else None,
        help=tr("a .svmdesk document or a data file"),
    )
    _add_shared(parser)
    vars(parser)["_negative_number_matcher"] = re.compile(r"-\.?\d")  # −1/2 is no option
    return parser.parse_args(
        [f"--lang={known.lang}"] * bool(known.lang) + arguments, Namespace(command=command)
    )
