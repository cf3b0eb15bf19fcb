"""Release problem sets and grade a class. The instructor's extra: ``pt`` never imports it.

The public names are listed in ``__init__.pyi``. They load on first use, so that the process
that runs a student's code starts without nbgrader.
"""

from importlib.util import find_spec

import lazy_loader

if missing := [
    name for name in ("nbgrader", "latex2mathml", "nh3", "filelock") if find_spec(name) is None
]:
    raise ImportError(
        f"Grading needs {', '.join(missing)}. "
        'In your clone of the course, run: pip install ".[grading]"'
    )

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
