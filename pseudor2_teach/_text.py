"""Text that prints on any console, and in any file that Windows opens by default."""

import sys

SPELT_OUT = {"χ²": "chi-square", "₀": "0", "−": "-", "η": "eta", "≥": ">=", "∞": "infinity"}


class Printable:
    """`print` gives the object's `repr`, without the symbols that Windows' code page lacks."""

    def __str__(self) -> str:
        text = repr(self)
        for symbol, letters in SPELT_OUT.items():
            text = text.replace(symbol, letters)
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        return text.encode(encoding, "replace").decode(encoding)
