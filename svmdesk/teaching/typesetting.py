"""Formulas as pictures."""

from functools import cache


@cache
def typeset(latex: str, colour: str) -> bytes:
    """An SVG whose baseline is y = 0. It takes some milliseconds, so live numbers stay outside."""
    import ziamath

    ziamath.config.svg2 = False  # Qt cannot draw SVG 2's symbols
    svg = str(ziamath.Latex(latex, size=19, inline=True, color=colour).svg())
    # Left without a stroke, a glyph gets a black one in Qt's SVG and PDF output.
    return svg.replace("<svg ", '<svg stroke="black" stroke-opacity="0" ', 1).encode()
