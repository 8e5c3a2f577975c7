"""Steps as LaTeX source, for amsmath."""

import re
from collections.abc import Iterable, Iterator

from svmdesk.teaching.exam.notation import Step
from svmdesk.text.language import language

_LINE = 62  # characters that are seen
_SYMBOLS = {"α": r"\alpha", "ξ": r"\xi", "ψ": r"\psi", "π": r"\pi", "√": r"\surd", "−": "-"}
_SYMBOLS |= {"·": r"\cdot", "≥": r"\geq", "≤": r"\leq", "²": "{}^2", "³": "{}^3", "^": r"\wedge"}
_SYMBOLS |= {chr(ord("₀") + k): f"{{}}_{k}" for k in range(10)}
_IN_WORDS = str.maketrans({sign: rf"\({name}\)" for sign, name in _SYMBOLS.items()})


def _rows(pieces: Iterable[str]) -> Iterator[str]:
    row, length = "", 0
    for piece in pieces:
        seen = len(re.sub(r"\\[a-zA-Z]+|[{}_^]", "", piece)) + 2
        if row and length + seen > _LINE:
            yield f"& {row}".rstrip()
            row, length = r"\quad {}", 4
        row, length = row + re.sub(r"(?<!\\),$", r",\\quad", piece) + " ", length + seen
    if row:
        yield f"& {row}".rstrip()


def _aligned(environment: str, rows: list[str]) -> str:
    return f"\\begin{{{environment}}}\n" + " \\\\\n".join(rows) + f"\n\\end{{{environment}}}"


def formulas_of(step: Step) -> str:
    """Its mathematics alone, for math mode."""
    return _aligned("aligned", [row for remark in step.remarks for row in _rows(remark.latex)])


def as_latex(steps: Iterable[Step]) -> str:
    parts = []
    for step in steps:
        parts.append(rf"\subsection*{{{step.title.translate(_IN_WORDS)}}}")
        paragraphs: list[tuple[str, list[str]]] = []
        for words, latex in step.remarks:
            if words or not paragraphs:
                paragraphs.append((words.translate(_IN_WORDS), []))
            paragraphs[-1][1].extend(_rows(latex))
        for words, rows in paragraphs:
            parts += [words, _aligned("align*", rows)] if rows else [words]
    return "\n".join(parts) + "\n"


def as_document(steps: Iterable[Step]) -> str:
    """In Japanese it is for LuaLaTeX."""
    kind = "ltjsarticle" if language() == "ja" else "article"
    return (
        f"\\documentclass[a4paper]{{{kind}}}\n\\usepackage{{amsmath}}\n\\allowdisplaybreaks\n"
        f"\\begin{{document}}\n{as_latex(steps)}\\end{{document}}\n"
    )
