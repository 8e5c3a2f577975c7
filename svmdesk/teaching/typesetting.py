"""Formulas as pictures."""

import threading
from functools import lru_cache

_FONT = threading.Lock()  # ziamath reads its one font through one file position


@lru_cache(maxsize=8192)
def typeset(latex: str, colour: str) -> bytes:
    """An SVG whose baseline is y = 0. It takes some milliseconds, so live numbers stay outside."""
    import ziamath

    ziamath.config.svg2 = False  # Qt cannot draw SVG 2's symbols
    with _FONT:
        svg = str(ziamath.Latex(latex, size=19, inline=True, color=colour).svg())
    # Left without a stroke, a glyph gets a black one in Qt's SVG and PDF output.
    return svg.replace("<svg ", '<svg stroke="black" stroke-opacity="0" ', 1).encode()
