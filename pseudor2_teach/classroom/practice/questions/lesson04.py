"""Efron, Tjur, McKelvey–Zavoina."""

from math import pi

from ..answers import ChoiceQuestion, FormulaQuestion, NumberQuestion

SST = 5 * 0.4 * 0.6
TJUR = (0.7 + 0.4) / 2 - (0.1 + 0.4 + 0.4) / 3
SSE = 0.1**2 + 0.4**2 + 0.4**2 + 0.3**2 + 0.6**2
LOGIT_SLOPE = "That is the logit slope. A probit error has variance 1."

QUESTIONS = {
    "04.1": NumberQuestion(
        1 - SSE / SST,
        "The predictions remove 35% of the null model's squared error.",
        {
            SSE / SST: "That is the share of the squared error that remains. Subtract it from 1.",
            1 - SSE / (5 * 0.25): "The null model predicts the base rate, 0.4, and not 0.5.",
            SSE: "That is SSE. Now find SST, and then 1 − SSE/SST.",
            1 - SSE: "Divide SSE by SST before you subtract it from 1.",
            1 - SSE / (SST / 5): "SST is a sum over the five rows: N ȳ(1 − ȳ).",
            1 - SSE / 5: "Divide SSE by SST, not by N.",
            TJUR: "That is Tjur's index. Efron's uses squared residuals.",
            (0.3**2 + 0.3**2) / SST: "That is the variance of the predictions over that of the "
            "outcomes. Efron's index uses the residuals.",
        },
    ),
    "04.2": NumberQuestion(
        TJUR,
        "Events get 0.55 on average, and non-events 0.30.",
        {
            -TJUR: "Subtract the other way round: events less non-events.",
            (0.7 + 0.4) / 2: "That is the mean among events. Subtract the mean among non-events.",
            (0.7 + 0.4) - (0.1 + 0.4 + 0.4): "Compare the two means, not the two sums.",
            (0.1 + 0.4 + 0.4) / 3: "That is the non-events' mean. Subtract it from the events'.",
            1 - SSE / SST: "That is Efron's index. Tjur's is a gap between two means.",
            TJUR**2: "The gap is not squared. It is already on the scale of an R².",
        },
    ),
    "04.3": NumberQuestion(
        (0.5 * 6) ** 2 / ((0.5 * 6) ** 2 + pi**2 / 3),
        "The intercept only moves the cut, so it plays no part.",
        {
            9 / (9 + 1): "An error variance of 1 belongs to the probit model. This one is a logit.",
            3 / (3 + pi**2 / 3): "3 is the standard deviation of η. The index needs its variance.",
            36 / (36 + pi**2 / 3): "36 is the variance of x. That of η also needs the slope.",
            18 / (18 + pi**2 / 3): "The slope is squared too: var(βx) = β² var(x).",
            9 / (pi**2 / 3): "Divide by the whole variance: explained plus error.",
            9 / (9 + pi / 3**0.5): "π/√3 is the error's standard deviation. Use its variance.",
        },
    ),
    "04.4": FormulaQuestion(
        "sqrt(R / (1 - R))",
        "A latent R² of 0.5 needs a probit slope of 1.",
        {
            "R / (1 - R)": "That is the slope squared. Take the square root.",
            "R / sqrt(1 - R**2)": "Here R stands for the latent R² itself, so do not square it.",
            "sqrt(3.29 * R / (1 - R))": LOGIT_SLOPE,
            "sqrt(R)": "That would hold if y* had variance 1. In a probit model the error does.",
            "sqrt(pi**2 / 3 * R / (1 - R))": LOGIT_SLOPE,
        },
        symbols={"R": (0.05, 0.95)},
    ),
    "04.5": ChoiceQuestion(
        "c",
        "It is a variance over that variance plus 3.29, so it cannot leave 0 to 1.",
        {
            "a": "Efron's index was negative even on the 20 rows that we fitted.",
            "b": "The adjusted index is negative whenever G is below 2k.",
            "d": "Tjur's index is negative if events get the lower probabilities, as they can on "
            "new rows.",
        },
    ),
}
