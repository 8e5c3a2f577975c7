"""Everything that a user reads passes through here: words in `language`, figures in `numbers`."""

from svmdesk.text.language import mark, printable, tr, trn

__all__ = ["mark", "printable", "tr", "trn"]
