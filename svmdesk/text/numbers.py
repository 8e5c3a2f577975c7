"""Figures as they are shown: a true minus sign, and zero only for what is zero."""

import math
from collections.abc import Callable, Collection
from fractions import Fraction
from itertools import islice

DASH = "—"
LONG = 1e7  # from here on a figure is written with an exponent
# Not Unicode's NFKC, which would turn 10² into 102.
_TO_ASCII = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
    | dict.fromkeys("−–‐‑‒", "-")
    | dict.fromkeys("\u00a0\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", "")
)


def _signed(text: str) -> str:
    return text.replace("-", "−")


def scientific(value: float, digits: int) -> str:
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return _signed(f"{mantissa}e{int(exponent)}")


def fixed(value: float, decimals: int = 3) -> str:
    """With `decimals` places, unless that would be very long or would round to zero."""
    if value == 0:
        return f"{0:.{decimals}f}"
    if abs(value) >= LONG or abs(value) <= 0.5 * 10.0**-decimals:
        return scientific(value, 3 if abs(value) > 1 else 2)
    return _signed(f"{value:.{decimals}f}")


def decimals_for(magnitude: float, most: int = 5) -> int:
    """Places for values up to `magnitude`, so that a column of them keeps about one width."""
    if not 0 < magnitude < math.inf:
        return 3
    exponent = math.floor(math.log10(magnitude))
    return max(0, min(3, 4 - exponent)) if exponent >= -1 else min(most, 2 - exponent)


def figure(value: float) -> str:
    """A number that stands alone."""
    return scientific(value, 3) if 0 < abs(value) < 1e-3 else fixed(value, decimals_for(abs(value)))


def exact(value: float) -> str:
    """Short text that reads back as exactly `value`."""
    if abs(value) >= 1e6 and float(short := f"{value:.3g}") == value:
        return short.replace("e+0", "e").replace("e+", "e")
    return _signed(repr(float(value) + 0.0).removesuffix(".0").replace("e-0", "e-"))


def coordinate(value: float, spread: float) -> str:
    """With the digits that tell it from zero, and from others that are within `spread`."""
    if 0 < 100 * spread < abs(value) and (abs(value) >= LONG or spread < 0.01):
        return exact(float(f"{value:.{min(15, 4 + int(math.log10(abs(value) / spread)))}g}"))
    return fixed(value, decimals_for(min(spread, max(abs(value), 1))))


def listed(values: Collection[float], spell: Callable[[float], str] = figure, most: int = 4) -> str:
    """With commas, and only the first few of many."""
    return ", ".join([*map(spell, islice(values, most)), *["…"] * (len(values) > most)])


def label(t: float) -> str:
    return "+1" if t > 0 else "−1"


def plain(text: str) -> str:
    """`text` with full-width digits and typographic minus signs made ASCII, and no padding."""
    return (text if text.isascii() else text.translate(_TO_ASCII)).strip()


def typed(text: str) -> float:
    """The number that a person typed, which may be a fraction, or NaN."""
    above, bar, below = plain(text).partition("/")
    if not bar:
        return _decimal(above)
    divisor = _decimal(below)
    quotient = _decimal(above) / divisor if 0 < abs(divisor) < math.inf else math.nan
    return quotient if math.isfinite(quotient) else math.nan


def _decimal(text: str) -> float:
    """A comma is decimal unless it may group digits."""
    text = plain(text)
    whole, comma, rest = text.partition(",")
    if comma and (len(rest) != 3 or whole.lstrip("+-") in ("0", "")):
        text = f"{whole}.{rest}"
    try:
        return float(text)
    except ValueError:
        return math.nan


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{1e3 * seconds:.{2 if seconds < 1e-4 else 1 if seconds < 0.01 else 0}f} ms"


def as_typed(value: float) -> Fraction:
    """The decimal or fraction that was typed, and not the binary number that stands for it."""
    simple = Fraction(value).limit_denominator(10_000)
    return simple if abs(value) < 1e6 and float(simple) == value else Fraction(repr(float(value)))
