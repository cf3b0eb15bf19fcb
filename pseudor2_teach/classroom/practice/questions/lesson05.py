"""Information gain."""

from math import exp, log

from ..answers import ChoiceQuestion, FormulaQuestion, NumberQuestion

QUESTIONS = {
    "05.1": FormulaQuestion(
        "IG / (2*H)",
        "A straight line through the origin, as in its panel. It reaches 1 at IG = 2H.",
        {
            "IG / H": "IG holds a factor of 2: LL − LL₀ is N·IG/2.",
            "1 - IG / (2*H)": "That is LL/LL₀. McFadden's index is 1 less that ratio.",
            "-IG / (2*H)": "LL₀ is −NH, so −LL₀ is positive.",
            "IG * H / 2": "Python reads IG/2H as IG/2, times H. Put brackets round a denominator.",
            "2 * IG / H": "IG is twice the rise per row, so LL − LL₀ is N·IG/2, not 2N·IG.",
        },
        symbols={"IG": (0.05, 0.5), "H": (0.3, 0.69)},
    ),
    "05.2": NumberQuestion(
        2 * (-100 - -130) / 200 / log(2),
        "That is 0.30 nats, and each nat is 1.44 bits.",
        {
            2 * 30 / 200: "That is in nats. Divide by ln 2 for bits.",
            30 / 200 / log(2): "Shtatland and Barton's gain is twice the rise in LL per row.",
            2 * 30 / 200 * log(2): "A bit is smaller than a nat, so divide by ln 2.",
            2 * 30 / log(2): "That is for the whole sample. Divide by N.",
            30 / 200: "Double the rise in LL per row to get IG. Then turn nats into bits.",
            2 * 30: "That is G. Divide by N to get IG, and then turn nats into bits.",
        },
    ),
    "05.3": NumberQuestion(
        1 - (1 - 0.8) * (1 - 0.5),
        "Both steps halve what is left unexplained, so both gain ln 2 nats.",
        {
            0.8 + 0.5: "Equal steps in R² are not equal gains, and R² cannot pass 1.",
            0.5 * (1 - 0.8): "That is the rise in R². Add it to 0.8.",
            1 - (1 - 0.8) * exp(-0.5): "The first step gains −ln(1 − 0.5) nats, not 0.5.",
            -log(1 - 0.8) - log(1 - 0.5): "That is the IG to reach. Turn it back into an R².",
        },
    ),
    "05.4": NumberQuestion(
        exp(-2 * (0.2 * log(0.2) + 0.8 * log(0.8))),
        "So for this outcome a step in R² is never worth even three times its face value.",
        {
            4: "That is the limit at a base rate of 0.5. Find H for 0.2.",
            exp(-(0.2 * log(0.2) + 0.8 * log(0.8))): "The gain stops at 2H, not at H.",
            -2 * (0.2 * log(0.2) + 0.8 * log(0.8)): "That is 2H, the largest gain. The slope "
            "there is exp(2H).",
            1 / (1 - 0.2): "The 0.2 is a base rate, not an R². Start from its entropy.",
            1 - exp(2 * (0.2 * log(0.2) + 0.8 * log(0.8))): "That is the ceiling of R². Put it "
            "into equation 3.",
        },
    ),
    "05.5": ChoiceQuestion(
        "ac",
        "Sequential steps add up on any scale, and each gain is a likelihood ratio over N.",
        {
            "b": "Compare the two orders for the voters: party identity's gain was halved.",
            "d": "What two predictors share survives dropping either, so neither gets the credit.",
        },
    ),
}
