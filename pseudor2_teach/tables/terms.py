"""Group a design matrix's columns into the terms that the user wrote."""

from typing import Any

import numpy as np
import patsy

from ..estimation.design_matrix import Term, constant_columns


def formula_terms(spec: Any, written: list[patsy.Term], names: list[str]) -> list[Term]:
    """Return a formula's terms as R orders them: as written, main effects before interactions.

    `spec` is patsy's or formulaic's record of the columns. patsy's has the factors first.
    """
    terms = []
    for term in dict.fromkeys([*written, *spec.term_slices]):
        if term not in spec.term_slices:
            continue
        factors = [f.name() if isinstance(term, patsy.Term) else f.expr for f in term.factors]
        columns = [names.index(name) for name in spec.column_names[spec.term_slices[term]]]
        if factors not in ([], ["1"]):
            terms.append(Term(":".join(factors), frozenset(factors), columns))
    return sorted(terms, key=lambda term: len(term.factors))


def column_terms(x: np.ndarray, names: list[str]) -> list[Term]:
    """Return a term for each column but the intercept, for a model that has no formula."""
    intercept = constant_columns(x)[:1]
    return [Term(name, frozenset([name]), [j]) for j, name in enumerate(names) if [j] != intercept]
