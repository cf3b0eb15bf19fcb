"""What R² does not say."""

from math import log, log10, sqrt

from ..answers import ChoiceQuestion, FormulaQuestion, NumberQuestion

TERM = (30 - 20) ** 2 / (20 * (1 - 20 / 100))

QUESTIONS = {
    "11.1": NumberQuestion(
        TERM,
        "The count is 2.5 standard deviations above what the model expects.",
        {
            (30 - 20) ** 2 / 20: "The variance is E(1 − E/n), and not E alone.",
            (30 - 20) / 16: "Square the gap before you divide by the variance.",
            sqrt(TERM): "That is the gap in standard deviations. Square it.",
            (30 - 20) ** 2 / (30 * 0.7): "Take the variance from the expected count, not the "
            "observed one.",
        },
    ),
    "11.2": NumberQuestion(
        (3 + 1.5) / 6,
        "Four pairs in the right order, one tie and one in the wrong order.",
        {
            4 / 6: "One pair is tied, and a tie counts half.",
            5 / 6: "The tied pair counts half, not one.",
            1.5 / 6: "That counts the pairs in the wrong order. The event should be the higher.",
            4.5: "That counts the pairs in the right order. Divide by the number of pairs.",
            4.5 / 5: "Divide by the number of pairs, 2 × 3, not by the number of rows.",
        },
    ),
    "11.3": FormulaQuestion(
        "a / (a + m)",
        "The dearer a miss, the lower the threshold. It is 0.5 only when a = m.",
        {
            "m / (a + m)": "The costs are swapped. A dear miss should lower the threshold.",
            "a / m": "That is the threshold for the odds. Turn it into a probability.",
            "1 / 2": "That is right only when the two mistakes cost the same.",
        },
        symbols={"a": (1, 3), "m": (4, 20)},
    ),
    "11.4": NumberQuestion(
        -1 + log(1 / 20),
        "The slopes need no correction.",
        {
            -1 - log(1 / 20): "The sample is too rich in cases, so the population's intercept "
            "is the lower one.",
            -1 + log10(1 / 20): "Log-odds use natural logarithms.",
            log(1 / 20): "That is the correction. Add it to the sample's intercept.",
            -1: "The slopes carry over unchanged, but the intercept does not.",
        },
    ),
    "11.5": ChoiceQuestion(
        "bd",
        "Both depend only on how cases differ from controls, and not on how many there are.",
        {
            "a": "Nagelkerke's index rose steeply when we dropped controls. Its rescaling does not "
            "remove the effect of the design.",
            "c": "The sample's intercept is too high, so every predicted risk is too.",
        },
    ),
}
