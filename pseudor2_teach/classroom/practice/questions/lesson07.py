"""Rerunning the Monte Carlo study."""

from math import exp, log, sqrt

from ..answers import ChoiceQuestion, NumberQuestion

H = -0.1 * log(0.1) - 0.9 * log(0.9)

QUESTIONS = {
    "07.1": NumberQuestion(
        4 * 0.5**2 / (1 + 3 * 0.2),
        "It lies between the values at r = 0.1 and r = 0.3, as it should.",
        {
            4 * 0.5**2: "That adds up four squared correlations, as if the predictors did not "
            "overlap. Divide by 1 + (k − 1)r.",
            4 * 0.5**2 / (1 + 4 * 0.2): "Each predictor has k − 1 = 3 others, not 4.",
            4 * 0.5 / (1 + 3 * 0.2): "An R² cannot pass 1. The numerator has ρ squared.",
            sqrt(4 * 0.5**2 / (1 + 3 * 0.2)): "That is the multiple correlation R. Square it.",
            0.5 / (1 + 3 * 0.2): "That is the slope β. The latent R² is kβρ.",
            0.5**2 / (1 + 3 * 0.2): "That is βρ, for one predictor. There are k of them.",
        },
    ),
    "07.2": NumberQuestion(
        (0.06 / 0.001) ** 2,
        "Halving the error always takes four times the replications.",
        {
            0.06 / 0.001: "That is √M. The error falls with the square root of M.",
            sqrt(0.06 / 0.001): "√M is 60. To undo a square root, square it.",
            (1.96 * 0.06 / 0.001) ** 2: "That makes a 95% margin 0.001. Leave out the 1.96.",
            (2 * 0.06 / 0.001) ** 2: "That makes two standard errors 0.001. We want one.",
        },
    ),
    "07.3": NumberQuestion(
        0.15 / (2 * H),
        "The model gains 23% of the most that this outcome allows.",
        {
            0.15 / H: "IG is twice the gain per row, so its ceiling is 2H, not H.",
            0.15 / (2 * H / log(2)): "The gain is in nats, so the entropy needs natural logs too.",
            0.15 / (2 * log(2)): "That uses the entropy of a fair coin. Here the base rate is 0.1.",
            1 - exp(-0.15): "That is Cox–Snell. McFadden's index is IG / (2H).",
            0.15 / 2 * H: "Python reads IG / 2 * H as IG/2, times H. Put brackets round 2 * H.",
            0.15 / (2 * 0.1): "H is the entropy of the base rate, not the base rate itself.",
            0.15 / (-0.2 * log(0.1)): "The entropy has a second term, for the non-events.",
        },
    ),
    "07.4": ChoiceQuestion(
        "bd",
        "Both are claims about what was simulated, and the tables bear them out.",
        {
            "a": "Statement a goes beyond the design: one sample size, normal variables, and "
            "OLS R² taken as the standard.",
            "c": "Look again at Figure 3. When r rises the true R² falls too, so that is no bias.",
        },
    ),
}
