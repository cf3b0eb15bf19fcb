"""Significant or substantial?"""

from math import log, sqrt

from ..answers import ChoiceQuestion, FormulaQuestion, NumberQuestion

QUESTIONS = {
    "06.1": FormulaQuestion(
        "(exp(IG) - 1) * (N - k - 1) / k",
        "For a small gain, exp(IG) − 1 is close to IG, which gives equation 10.",
        {
            "IG * (N - k - 1) / k": "That is the approximation, equation 10. Undo the logarithm.",
            "exp(IG) * (N - k - 1) / k": "Subtract the 1 that is inside the logarithm.",
            "(1 - exp(-IG)) * (N - k - 1) / k": "That has R² where F needs R² / (1 − R²).",
            "(exp(IG) - 1) * k / (N - k - 1)": "The degrees of freedom are upside down.",
            "exp(IG) - 1": "That is F·k/(N − k − 1). Now get F alone.",
            "exp(IG) - (N - k - 1) / k": "Put brackets round exp(IG) − 1 before you multiply.",
            "(exp(IG) - 1) * (N - k) / k": "The intercept costs a degree of freedom too.",
        },
        symbols={"IG": (0.1, 1), "N": (30, 100), "k": (2, 6)},
    ),
    "06.2": NumberQuestion(
        12 / 40 * (40 - 4 - 1) / 4,
        "It is a little below equation 16's statistic, which is 3.",
        {
            12 / 4: "That is equation 16. Equation 12 has N − k − 1 in place of N.",
            12 / 40 * (40 - 4) / 4: "The intercept costs a degree of freedom too.",
            12 * (40 - 4 - 1) / 4: "Turn G into the gain first: IG = G/N.",
            12 / 40 * (40 - 4 - 1) / 4 / log(2): "The tests need nats, not bits.",
            12 / 40: "That is IG. Multiply it by (N − k − 1)/k.",
            12 / 40 * (40 - 4 - 1): "Share that among the k slopes.",
        },
    ),
    "06.3": NumberQuestion(
        sqrt(0.06 * 0.94 / 400),
        "So 0.06 is less than one standard error from 0.05: no evidence against the test.",
        {
            0.06 * 0.94 / 400: "That is the variance. Take its square root.",
            sqrt(0.06 * 0.94 / 50): "Divide by the number of samples M, not the rows in each.",
            sqrt(0.05 * 0.95 / 400): "That is the error if the size is 0.05. Use the rate found.",
            24 / 400: "That is the rate q. Its standard error is √(q(1 − q)/M).",
            sqrt(0.06 * 0.94): "That is s, for one sample. Divide by √M.",
            0.01: "Give at least two significant figures.",
        },
    ),
    "06.4": ChoiceQuestion(
        "b",
        "G = 3 beats AIC's charge of 2, and falls short of 3.84 and of ln 500 = 6.2.",
        {
            "a": "The test needs G above 3.84. Here G is N times the gain.",
            "c": "SC charges ln N for a slope, and ln 500 = 6.2. Compare that with G.",
        },
    ),
    "06.5": ChoiceQuestion(
        "cd",
        "The tests differ only in their cut-offs, and a p-value mixes the gain with N.",
        {
            "a": "Chi-square rejects more often, but also when there is no effect. Compare the "
            "tests at equal size.",
            "b": "Look at the rare outcome with eight slopes: equation 16 rejects far too often.",
        },
    ),
}
