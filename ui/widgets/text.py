"""Users' text, made safe to show."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit turns these into emoji, links and arrows even when they are escaped.
_STILL_ACTIVE = re.compile(
    r":(?=\w[\w+-]*[:/]|//)|(?<=www)\.|@|<(?=[-=])|[->~](?=[->=])", re.IGNORECASE
)
_WORD_JOINER = "\u2060"


def inert(text: object) -> str:
    r"""Markdown that shows the text as it was written.

    >>> print(inert("**<b>"))
    \*\*\<b\>
    """
    apart = _STILL_ACTIVE.sub(rf"{_WORD_JOINER}\g<0>{_WORD_JOINER}", " ".join(str(text).split()))
    return _PUNCTUATION.sub(r"\\\g<0>", apart)
