"""Your own data."""

from math import exp, log

from ..answers import ChoiceQuestion, FormulaQuestion, NumberQuestion

QUESTIONS = {
    "12.1": NumberQuestion(
        60 / (2 * 150),
        "The limit for λ takes the place of G, and nothing else changes.",
        {
            60 / 150: "McFadden's index is G over −2·LL₀. Look for the factor of 2.",
            60 / 250: "That is the limit for information gain. Divide it by 2H.",
            1 - exp(-60 / 250): "That is the limit for Cox–Snell.",
            37 / (2 * 150): "That is the estimate. Put the upper limit for λ in place of G.",
        },
    ),
    "12.2": NumberQuestion(
        2 * 0.18 - 0.23,
        "The resamples overshoot the sample by 0.05, so we take 0.05 off the sample's value.",
        {
            0.23 - 0.18: "That is the estimated bias. Take it off the estimate.",
            0.23: "That is the resamples' mean, which carries the bias twice.",
            0.23 + 0.05: "The bias is upward, so the correction goes down.",
        },
    ),
    "12.3": FormulaQuestion(
        "-log(1 - c)",
        "With the base rate, that gives you all five likelihood indices.",
        {
            "log(1 - c)": "That is minus the gain: 1 − c is below 1, so its log is negative.",
            "1 - exp(-c)": "That turns a gain into Cox–Snell. Go the other way.",
            "c / (1 - c)": "That inverts Aldrich–Nelson. SAS's R-Square is Cox–Snell.",
            f"-log(1 - c) / {log(2)}": "That is in bits. Use the natural log.",
        },
        symbols={"c": (0.05, 0.7)},
    ),
    "12.4": ChoiceQuestion(
        "c",
        "Negative means that the base rate alone would have predicted the new rows better.",
        {
            "a": "Only on the rows that it was fitted to must a model do as well as the null.",
            "b": "The in-sample value is the flattering one: it includes fitted noise.",
            "d": "More slopes would fit more noise, and widen the gap.",
        },
    ),
}
