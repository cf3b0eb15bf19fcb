"""Families that the package cannot fit, but whose log-likelihoods a printout can give."""

from ..likelihood import Likelihood


class NegativeBinomial(Likelihood):
    family = "negative_binomial"
    model_names = {"log": "negative binomial regression"}
    can_be_certain = False
    other_parameters = 2


class ZeroInflated(Likelihood):
    family = "zero_inflated"
    model_names = {"log": "zero-inflated regression"}
    can_be_certain = False


class ConditionalLogit(Likelihood):
    """N counts the matched sets, or the choices made."""

    family = "conditional_logit"
    model_names = {"logit": "conditional logistic regression"}
    other_parameters = 0


class Other(Likelihood):
    """Any other model of a discrete outcome."""

    family = "other"
    model_names = {"": "model"}
    can_be_certain = False
