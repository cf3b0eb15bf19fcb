"""Group a design matrix's columns into the terms that the user wrote."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import patsy

from ..estimation.design_matrix import Term, constant_columns


def formula_terms(spec: Any, written: Iterable[Any], places: list[int | None]) -> list[Term]:
    """Return a formula's terms as R orders them: as written, main effects before interactions.

    `spec` is patsy's or formulaic's record of the columns, and `written` holds its terms in the
    user's order. `places` says where each of its columns is in the design matrix, if anywhere.
    """
    terms = []
    for term in dict.fromkeys([*written, *spec.term_slices]):
        if term not in spec.term_slices:
            continue
        factors = [f.name() if isinstance(term, patsy.Term) else f.expr for f in term.factors]
        own = places[spec.term_slices[term]]
        columns = [place for place in own if place is not None]
        if factors not in ([], ["1"]) and (columns or not own):
            levels = _levels(spec, term) if len(columns) == len(own) else ()
            terms.append(Term(":".join(factors), frozenset(factors), columns, levels))
    return sorted(terms, key=lambda term: len(term.factors))


def _levels(spec: Any, term: Any) -> tuple[tuple[str, tuple[float, ...]], ...]:
    """Return the name and the coding of each level, if the term is one factor."""
    if len(term.factors) != 1:
        return ()
    (factor,) = term.factors
    if isinstance(term, patsy.Term):
        codings = [coding.contrast_matrices.get(factor) for coding in spec.term_codings[term]]
        if len(codings) != 1 or codings[0] is None:
            return ()
        names, matrix = spec.factor_infos[factor].categories, codings[0].matrix
    elif state := spec.factor_contrasts.get(factor):
        names = state.levels
        reduced = len(spec.term_indices[term]) < len(names)
        matrix = np.asarray(state.get_coding_matrix(reduced_rank=reduced))
    else:
        return ()
    return tuple((str(name), tuple(row)) for name, row in zip(names, matrix, strict=True))


def column_terms(x: np.ndarray, names: list[str]) -> list[Term]:
    """Return a term for each column but the intercept, for a model that has no formula."""
    intercept = constant_columns(x)[:1]
    return [Term(name, frozenset([name]), [j]) for j, name in enumerate(names) if [j] != intercept]
