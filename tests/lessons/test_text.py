"""A lesson's words cannot drift from what is computed."""

import pytest

from .claims import assert_says, faults, figures, passages, quotes, rounds_to
from .course import each_lesson


@each_lesson
def test_every_quote_stands_and_every_figure_is_tied(lesson):
    found = faults(list(passages(lesson)), quotes(lesson))
    assert not found, "\n".join(found)


@pytest.mark.slow
@each_lesson
def test_changing_a_figure_or_a_claim_is_a_fault(lesson):
    texts, quoted = list(passages(lesson)), quotes(lesson)
    assert quoted
    for text, near in texts:
        here = [quote for quote in quoted if quote in text]
        for number in figures(text):
            end = number.end("digits")
            wrong = "98765" if "." not in number["digits"] else "98765.4321"
            changed = text[: number.start("digits")] + wrong + text[end:]
            assert faults([(changed, near)], here), number
    for quote in quoted:
        assert faults([(text.replace(quote, "…"), near) for text, near in texts], [quote])


@pytest.mark.parametrize(
    ("text", "tied"),
    [
        ("It wins in 43%, by about a third, with −4.5, or 4.47 in size, of 1,234.5.", True),
        ("It wins in 44%, by about a third.", False),
        ("It wins by about nine tenths.", False),
        ("By about a third, to 4.6.", False),
        ("By about a third, to −1234.5.", False),
        ("By about a third, as in [lesson 03](03-ridge.ipynb#2.5) and version 3.11.7.", True),
    ],
)
def test_a_figure_is_tied_only_at_its_own_rounding(text, tied):
    assert (not faults([(text, [0.4312, -4.468, 1234.52])], ["about a third"])) is tied


def test_a_quote_is_checked_against_what_its_test_measures():
    assert_says("from 8.75 to 6.6 in 89%", 8.7512, 6.62, 0.893)
    with pytest.raises(AssertionError, match="says 6.6, but it is 6.7"):
        assert_says("from 8.75 to 6.6", 8.7512, 6.7)
    assert rounds_to(figures(r"$95\%$")[0], 0.95)
