"""The size beyond which input is refused."""

from svmdesk.text import tr

MOST_POINTS = 100_000


class TooManyPoints(ValueError):
    def __init__(self) -> None:
        super().__init__(tr("svmdesk takes at most {limit:,} points.", limit=MOST_POINTS))


def check_count(count: int) -> None:
    if count > MOST_POINTS:
        raise TooManyPoints
