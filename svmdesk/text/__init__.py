"""Everything that a user reads passes through here: words in `language`, figures in `numbers`."""

from svmdesk.text.language import mark, tr, trn

__all__ = ["mark", "tr", "trn"]
