"""Twelve rows with no pattern in them, and ways to write them out."""

A = [3.1, 8.4, 1.7, 6.2, 9.9, 4.6, 2.3, 7.5, 5.8, 0.6, 8.9, 3.7]
B = [52, 17, 88, 41, 63, 29, 74, 36, 95, 58, 12, 47]
Y = [20.5, 14.2, 31.8, 26.1, 11.4, 38.7, 23.3, 17.9, 35.6, 29.2, 13.1, 40.4]
TOWNS = [f"town {letter}" for letter in "ABCDEFGHIJKL"]


def lines(*columns, sep=","):
    return "".join(sep.join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


def rows(*columns):
    return [list(row) for row in zip(*columns, strict=True)]


def beside(cells, name="c", sep="\t"):
    """A table whose first column repeats `cells`, and whose others are `a` and `y`."""
    return lines([name, *(list(cells) * 12)[:12]], ["a", *A], ["y", *Y], sep=sep)


def said(data):
    return " ".join(data.notes)


def doubts(data):
    return " ".join(note for note in data.notes if note.startswith("Check"))
