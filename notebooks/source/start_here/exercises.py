"""The exercise of "Start here"."""

from regresslib.exercises import Exercise

EXERCISES = [
    Exercise(
        "choose-a-curve",
        lambda: "C",
        clue=[
            "Is tomorrow one of the old days, or a new one?",
            "Only one column of the table tells you about days that a curve has not seen.",
        ],
        reasoning="Tomorrow is a new day, and C misses new days by least. A overfits: it is the "
        "closest on the old days, and the worst on new ones. B underfits: it misses both by a lot.",
        choices="ABC",
        mistakes={
            "A is closest on the old days, but we know those sales already. On new days it is "
            "the worst of the three: it overfits.": "A",
            "B does as well on new days as on old ones, but it does badly on both: it "
            "underfits.": "B",
        },
    ),
]
