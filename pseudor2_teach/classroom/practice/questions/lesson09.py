"""Beyond the paper."""

from math import log
from statistics import NormalDist

from ....study.large_sample import large_sample, translate
from ..answers import ChoiceQuestion, FormulaQuestion, NumberQuestion

PHI = NormalDist().cdf
H = -0.1 * log(0.1) - 0.9 * log(0.9)

QUESTIONS = {
    "09.1": NumberQuestion(
        5 / (2 * H * 100),
        "Noise alone earns as much as a medium effect does in a large sample.",
        {
            0: "That is the large-sample value. With 100 rows, the slopes fit some noise.",
            6 / (2 * H * 100): "Count the five slopes only. The null model has an intercept too.",
            5 / 100: "That is the information gain. McFadden's index divides it by 2H.",
            5 / (H * 100): "That is the adjusted index's penalty, which is twice the bias.",
            5 / (2 * log(2) * 100): "That uses the entropy of a fair coin. The base rate is 0.1.",
        },
    ),
    "09.2": NumberQuestion(
        PHI(0.6 / 0.8),
        "A fair coin on average, but about three chances in four for this person.",
        {
            PHI(0.6): "Divide by the error's standard deviation, the square root of 1 − 0.36.",
            PHI(0.6 / 0.64): "Divide by the error's standard deviation, not by its variance.",
            PHI(0.36 / 0.8): "The slope of z is the square root of the latent R².",
            PHI(0.36 / 0.64): "Take the square roots of both 0.36 and 1 − 0.36.",
            PHI(0.1 / 0.8): "The cut is not the base rate. Half of y* lies above 0, so c = 0.",
            1 - PHI(0.6 / 0.8): "That is the chance of no event.",
            0.6 / 0.8: "That is the argument of Φ. Put it through norm.cdf.",
        },
    ),
    "09.3": NumberQuestion(
        translate("cox_snell", 0.06, 0.05)["latent_r2"],
        "A value that looks small is a large effect, because the outcome is rare.",
        {
            translate("cox_snell", 0.06, 0.5)["latent_r2"]: "That is for a base rate of 0.5.",
            translate("mcfadden", 0.06, 0.05)["latent_r2"]: "That reads 0.06 as McFadden's index.",
            translate("cox_snell", 0.05, 0.06)["latent_r2"]: "Give the value, then the base rate.",
            large_sample(0.06, 0.05)["cox_snell"]: "That goes the other way. Use pt.translate.",
        },
    ),
    "09.4": FormulaQuestion(
        "sqrt(0.1 * (1 + 3*r))",
        "The more the predictors overlap, the more each must correlate with the outcome.",
        {
            "0.1 * (1 + 3*r)": "That is ρ squared. Take the square root.",
            "sqrt(0.4 * (1 + 3*r))": "Divide by k = 4 as well.",
            "sqrt(0.1 * (1 + 4*r))": "Each predictor has k − 1 = 3 others, not 4.",
            "sqrt(0.1 / (1 + 3*r))": "Multiply by 1 + 3r: ρ has to rise with r.",
        },
        symbols={"r": (0.1, 0.9)},
    ),
    "09.5": ChoiceQuestion(
        "ac",
        "Neither changes the set of linear predictors that the model can choose from.",
        {
            "b": "A cut cannot be undone. It throws information away, and the fit changes.",
            "d": "One sum cannot give back two predictors. It forces their slopes to be equal.",
        },
    ),
}
