"""Notes as Markdown, of which only bold, italics, lists and `$…$` formulas count.

There is no rule for links, images or HTML, so they stay text and nothing is ever loaded.
"""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

MOST_FORMULAS = 100  # in one text; any more are shown as they were typed
# As in Pandoc, so that "$5 or $6" is no formula.
_FORMULA = re.compile(r"\$\$([^$]{1,400})\$\$|\$(?!\s)([^$\n]{1,400})(?<![\s\\])\$(?!\d)")
_SPECIAL = re.compile(r"[\\*_$]|^(?=[-+](?:\s|$))", re.MULTILINE)


class Span(NamedTuple):
    text: str
    is_bold: bool = False
    is_italic: bool = False
    is_formula: bool = False


class Passage(NamedTuple):
    """What stands between two line breaks."""

    runs: tuple[Span, ...]
    depth: int = 0  # in lists
    marker: str = ""  # of an item that begins here
    is_set_off: bool = False  # from the one before, as a new paragraph


def escaped(plain: str) -> str:
    """Markdown that reads as this plain text."""
    text = re.sub(r"(?m)^[ \t]+", lambda found: "\u00a0" * len(found[0]), plain)
    text = _SPECIAL.sub(lambda found: "\\" + found[0], text)
    return re.sub(r"(?m)^(\d+)([.)](?:\s|$))", r"\1\\\2", text)


def _formula(state: "StateInline", silent: bool) -> bool:
    if not (found := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("formula", "", 0).content = found[1] or found[2]
    state.pos = found.end()
    return True


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero").enable(["emphasis", "escape", "list", "newline"])
    parser.inline.ruler.before("escape", "formula", _formula)
    return parser


def _lines(inline: "Token", formulas: list[str]) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    opened = {"strong": 0, "em": 0}
    for token in inline.children or ():
        style = opened["strong"] > 0, opened["em"] > 0
        if token.tag in opened:
            opened[token.tag] += token.nesting
        elif token.tag == "br":
            lines.append([])
        elif token.type == "formula":
            formulas.append(token.content)
            is_set = len(formulas) <= MOST_FORMULAS
            lines[-1].append(
                Span(token.content if is_set else f"${token.content}$", *style, is_set)
            )
        elif token.content:
            lines[-1].append(Span(token.content, *style))
    return lines


@lru_cache(maxsize=64)
def passages_of(text: str) -> tuple[Passage, ...]:
    passages: list[Passage] = []
    counts: list[int | None] = []  # the next number in each open list, or None for bullets
    marker, formulas, is_set_off = "", list[str](), False
    for token in _parser().parse(text) if text else ():
        if token.tag in ("ol", "ul") and token.nesting > 0:
            counts.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif token.tag in ("ol", "ul"):
            counts.pop()
        elif token.type == "list_item_open":
            marker = "•" if (count := counts[-1]) is None else f"{count}."
            counts[-1] = None if count is None else count + 1
        elif token.type == "paragraph_open":
            is_set_off = bool(passages) and not token.hidden
        elif token.type == "inline":
            for runs in _lines(token, formulas):
                passages.append(Passage(tuple(runs), len(counts), marker, is_set_off))
                marker, is_set_off = "", False
    return tuple(passages)


def plain_text(text: str) -> str:
    """For a screen reader."""
    lines = (
        f"{each.marker} {''.join(run.text for run in each.runs)}" for each in passages_of(text)
    )
    return "\n".join(line.lstrip(" ") for line in lines)
