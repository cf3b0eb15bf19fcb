"""Text from users' files, and text that prints on any console."""

import math
import sys

from charset_normalizer import CharsetMatch, from_bytes

# With more to choose from, a few accents are too little to go by: Zoë would be read as Russian.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SPELT_OUT = {"χ²": "chi-square", "₀": "0", "−": "-", "η": "eta", "≥": ">=", "∞": "infinity"}


def decode(content: bytes, encoding: str | None = None) -> CharsetMatch | None:
    """Return a file's text and its encoding, or None if it is not Unicode or Western text."""
    only = [encoding] if encoding else ENCODINGS
    return from_bytes(content, cp_isolation=only, threshold=math.inf if encoding else 0.5).best()


class Printable:
    """`print` gives the object's `repr`, without the symbols that Windows' code page lacks."""

    def __str__(self) -> str:
        text = repr(self)
        for symbol, letters in SPELT_OUT.items():
            text = text.replace(symbol, letters)
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        return text.encode(encoding, "replace").decode(encoding)
