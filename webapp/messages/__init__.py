"""Everything in the table's words: in the request's language, and else in English."""

from webapp.messages.reasons import say

__all__ = ["say"]
