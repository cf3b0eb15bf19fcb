"""The families of model. Each says which indices it has, and how it differs from the rest."""

from ..likelihood import Likelihood
from .binomial import Binomial
from .cox import Cox
from .gaussian import Gaussian
from .multinomial import Multinomial
from .ordinal import Ordinal
from .poisson import Poisson
from .unfitted import ConditionalLogit, NegativeBinomial, Other, ZeroInflated

FAMILIES: dict[str, type[Likelihood]] = {
    kind.family: kind
    for kind in (Binomial, Multinomial, Ordinal, Poisson, Gaussian, Cox)
    + (NegativeBinomial, ZeroInflated, ConditionalLogit, Other)
}
