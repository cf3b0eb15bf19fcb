"""One model, nine R² values."""

from math import log

from ..answers import ChoiceQuestion, FormulaQuestion, NumberQuestion

LL = log(0.8) + log(1 - 0.4) + log(1 - 0.1)
LL_NULL = 20 * log(0.2) + 80 * log(0.8)

QUESTIONS = {
    "01.1": FormulaQuestion(
        "2*p/(1 + p)",
        "That is nearly 2p for a rare event, and never more than 1.",
        {
            "2*p": "That doubles the probability. An odds ratio multiplies the odds, p / (1 − p).",
            "2*p/(1 - p)": "Those are the new odds. Turn them back: odds / (1 + odds).",
            "2*p/1 + p": "Put brackets round the whole denominator.",
            "p/(2 - p)": "That halves the odds. Double them.",
            "2*p/(1 + 2*p)": "That treats p as the odds. The old odds are p / (1 − p).",
        },
        symbols={"p": (0.05, 0.45)},
    ),
    "01.2": NumberQuestion(
        LL,
        "Each row adds the log of the probability given to what happened.",
        {
            0.8 * 0.6 * 0.9: "That is the likelihood L. Take its natural logarithm.",
            log(0.8 * 0.4 * 0.1): "A non-event contributes ln(1 − p), not ln p.",
            log(0.8): "The two non-events count as well: each adds ln(1 − p).",
            log(0.2 * 0.4 * 0.1): "Those are the chances of what did not happen. Swap p and 1 − p.",
            LL / 3: "That is the mean over the rows. LL is their sum.",
        },
    ),
    "01.3": NumberQuestion(
        2 * (-42 - LL_NULL),
        "Two useless predictors would average 2, and pass 5.99 only one time in twenty.",
        {
            -42 - LL_NULL: "That is LL − LL₀. G is twice that.",
            -2 * -42: "That is −2 LL. G compares LL with LL₀, which comes from the base rate.",
            2 * (-42 - 20 * log(0.2)): "LL₀ counts the 80 non-events too: each adds ln 0.8.",
            LL_NULL: "That is LL₀, the first step. Now find G = 2(LL − LL₀).",
            2 * (-42 - 100 * log(0.5)): "That null model tosses a fair coin. Ours predicts the "
            "base rate, 0.2.",
            2 * (-42 - LL_NULL / log(10)): "LL₀ needs natural logarithms, not base 10.",
        },
        tolerance=0.09,
    ),
    "01.4": ChoiceQuestion(
        "ad",
        "The test says that there is something; only a named index begins to say how much.",
        {
            "b": "Only least squares guarantees that the readings of R² agree, and we do not even "
            "know which index this is.",
            "c": "Cohen's labels were made for OLS. One model can be small by one index and "
            "medium by another.",
        },
    ),
}
