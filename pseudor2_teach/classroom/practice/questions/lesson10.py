"""One currency."""

from math import exp, log

from ..answers import ChoiceQuestion, FormulaQuestion, NumberQuestion

QUESTIONS = {
    "10.1": NumberQuestion(
        2 / 2 * (2 * log(2 / 4) + 6 * log(6 / 4)),
        "One row's term is negative, but the total of a fitted model cannot be.",
        {
            (2 * log(2 / 4) + 6 * log(6 / 4)) / 2: "IG is twice the rise in LL per row.",
            2 * (2 * log(2 / 4) + 6 * log(6 / 4)): "That is G. Divide by the N = 2 rows.",
            0: "An exact fit gains the most. Set it against the null model, which expects 4.",
            2 / 8 * (2 * log(2 / 4) + 6 * log(6 / 4)): "N counts the 2 people, not their 8 visits.",
        },
    ),
    "10.2": FormulaQuestion(
        "2 * log(J)",
        "For J = 2 it is the fair coin's 2 bits. More categories leave more to gain.",
        {
            "log(J)": "That is the entropy H. The gain can reach 2H.",
            "-2 * log(J)": "Each row's surprise is −ln(1/J), which is positive.",
            "1 - 1 / J**2": "That is the ceiling of Cox–Snell's index. Give the gain itself.",
        },
        symbols={"J": (3, 9)},
    ),
    "10.3": NumberQuestion(
        2 * (-480 - -495) / 100,
        "Per subject it is only 0.06, so always say which you report.",
        {
            2 * 15 / 500: "That is the gain per subject. Divide G by the 100 events.",
            2 * 15: "That is G. Divide it by the number of events.",
            15 / 100: "G is twice the difference in log-likelihood.",
            2 * 15 / 400: "Those 400 are the censored subjects. Divide by the events.",
            1 - exp(-2 * 15 / 100): "That is on the scale of R². Give the gain itself.",
        },
    ),
    "10.4": ChoiceQuestion(
        "ad",
        "The outcome, the rows and the kind of likelihood are the same on both sides.",
        {
            "b": "Longer follow-up brings more events, and so more gain per subject.",
            "c": "Each family has its own null model. The Poisson gain was five times the other, "
            "from the worse model.",
        },
    ),
}
