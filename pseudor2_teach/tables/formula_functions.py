"""The functions that a formula can call without importing them: patsy's, and R's usual ones."""

from typing import Any

import numpy as np
import patsy
import patsy.builtins


class _Polynomial:
    """R's `poly`: orthonormal columns for the powers of x, or with ``raw=True`` the powers."""

    def memorize_chunk(self, x: Any, degree: int = 1, raw: bool = False) -> None:
        x = np.asarray(x, float)
        if not raw and len(np.unique(x)) <= degree:
            raise ValueError(f"poly() of degree {degree} needs more than {degree} distinct values.")
        self.centre = x.mean()
        r = np.linalg.qr(np.vander(x - self.centre, degree + 1, increasing=True), mode="r")
        self.r = r * np.sign(np.diag(r))[:, None]

    def memorize_finish(self) -> None:
        pass

    def transform(self, x: Any, degree: int = 1, raw: bool = False) -> np.ndarray:
        powers = np.vander(np.asarray(x, float) - (0 if raw else self.centre), degree + 1, True)
        return (powers if raw else np.linalg.solve(self.r.T, powers.T).T)[:, 1:]


def _factor(x: Any, levels: Any = None) -> Any:
    return patsy.builtins.C(x, levels=levels)


def _relevel(x: Any, ref: Any) -> Any:
    values = np.asarray(getattr(x, "data", x), dtype=object)
    if type(ref) is int:  # a position, counted from 1
        return patsy.builtins.C(x, patsy.builtins.Treatment(np.unique(values)[ref - 1]))
    # R's levels are always text, so ref="2" is how its users name the number 2.
    named = [v for v in dict.fromkeys(values) if ref == (f"{v:g}" if np.isreal(v) else v)]
    return patsy.builtins.C(x, patsy.builtins.Treatment(named[0] if named else ref))


ARITHMETIC = {
    "I": patsy.builtins.I,
    "abs": np.abs,
    "log": lambda x, base=np.e: np.log(x) / np.log(base),
    **{name: getattr(np, name) for name in ("log2", "log10", "log1p", "exp", "sqrt")},
}
FUNCTIONS: dict[str, Any] = {
    **{name: getattr(patsy.builtins, name) for name in patsy.builtins.__all__},
    **ARITHMETIC,
    "factor": _factor,
    "as.factor": _factor,
    "relevel": _relevel,
    "as.numeric": lambda x: x.astype(float),
    "ifelse": np.where,
    "c": lambda *values: list(values),
    "poly": patsy.stateful_transform(_Polynomial),
}
SPLINES = ("bs", "cr", "cc", "poly")  # an argument sets how many columns these give
