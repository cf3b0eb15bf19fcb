"""Two family trees."""

from math import sqrt
from statistics import mean

from ..answers import ChoiceQuestion, FormulaQuestion, NumberQuestion

ACROSS = (9.16, 7.63, 11.53, 8.83)  # Smith & McKenna's Table 5

QUESTIONS = {
    "08.1": NumberQuestion(
        max(ACROSS),
        "The farthest pair is Aldrich–Nelson and McFadden.",
        {
            min(ACROSS): "That is the nearest pair, which is single linkage. Take the farthest.",
            mean(ACROSS): "That is the mean of the four, which is average linkage.",
            ACROSS[0]: "That is Cox–Snell's farthest. Check Aldrich–Nelson's two as well.",
            ACROSS[3]: "That is the adjusted index's farthest. Check McFadden's two as well.",
            11.73: "That is Aldrich–Nelson to Efron, and Efron is in neither cluster.",
        },
    ),
    "08.2": NumberQuestion(
        0.1 * sqrt(2500),
        "A perfect correlation, and yet a distance as large as some in Table 5.",
        {
            0.0: "Their correlation is 1, but distance also counts the difference in level.",
            0.1: "That is the gap in one sample. Add the squared gaps over all 2,500.",
            0.1**2 * 2500: "That is d². Take the square root.",
            0.1 * 2500: "That adds the gaps. Add their squares, then take the square root.",
            0.1**2: "That is d²/M. Multiply by M, then take the square root.",
        },
    ),
    "08.3": FormulaQuestion(
        "sqrt(2*M*(1 - r))",
        "So once level and spread are removed, the two metrics order the pairs alike.",
        {
            "2*M*(1 - r)": "That is d². Take the square root.",
            "sqrt(M*(1 - r))": "The pattern term has a factor of 2.",
            "M * sqrt(2*(1 - r))": "M belongs under the square root too.",
            "sqrt(2*(M - 1)*(1 - r))": "Our standard deviations divide by M, not by M − 1.",
            "sqrt(2*(1 - r))": "The identity gives d²/M. Multiply by M before taking the root.",
            "2*(1 - r)": "That is d²/M. Multiply by M, then take the square root.",
        },
        symbols={"M": (10, 1000), "r": (-0.9, 0.9)},
    ),
    "08.4": ChoiceQuestion(
        "ab",
        "On the same rows H is fixed, and both rise with IG alone.",
        {
            "c": "The adjusted index also charges for k, so it can prefer the smaller model.",
            "d": "Efron's index uses squared errors, which the likelihood does not determine.",
        },
    ),
}
