"""What a statsmodels formula fit says about one feature (lesson 13)."""

from __future__ import annotations

import re
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.linalg import null_space

from ..display import SEMICOLON, listing, sentences, width
from ..words import _
from .canvas import COLOURS, OTHERS, Picture, dots, label_lines, panels, styled
from .names import axis_label, labels, room

if TYPE_CHECKING:  # pandas and statsmodels are slow to import, and most lessons need neither
    import pandas as pd

# Q("a name"), or other quoted text, or a bare name that is no function, attribute or keyword.
NAME = r"""Q\(\s*(["'])(.*?)\1\s*\)|"[^"]*"|'[^']*'|(?<![\w.])([^\W\d]\w*)\b(?!\s*(?:\(|=[^=]))"""


def _features(model: Any) -> tuple[pd.DataFrame, set[str]]:
    """The raw columns that the formula uses, on the rows that were fitted; and the categories."""
    import pandas as pd

    frame, right = pd.DataFrame(model.data.frame), model.formula.partition("~")[2]
    named = {found[2] or found[3] for found in re.finditer(NAME, right)}
    coded = {found[2] or found[3] for found in re.finditer(rf"\bC\(\s*(?:{NAME})\s*[,)]", right)}
    rows = frame[[name for name in frame if name in named]].reset_index(drop=True)
    rows = rows.drop(index=getattr(model.data, "missing_row_idx", []))
    few = {name for name in rows if rows[name].dtype.kind not in "iuf" or rows[name].nunique() < 3}
    return rows, coded | few


def _predict(result: Any, rows: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    """The mean and its interval at the new rows, less those that a singular fit leaves open."""
    import pandas as pd
    from statsmodels.regression.linear_model import RegressionResults

    # A term such as I(x - x.mean()) changes with the rows that it is given. The old rows show it.
    again = result.predict(pd.concat([rows, new], ignore_index=True))[: len(rows)]
    if len(rows) != len(result.fittedvalues) or not np.allclose(again, result.fittedvalues):
        raise ValueError(
            "This fit cannot predict new rows. If the table has changed, fit again. If a term "
            "uses a whole column, as x - x.mean() does, write center(x) or make it a column."
        )
    found = new.assign(**result.get_prediction(new).summary_frame().add_prefix("~"))
    if result.model.rank < len(result.params):
        ties = RegressionResults(result.model, null_space(result.model.exog)).predict(new)
        found = found[np.abs(np.asarray(ties)).max(axis=1) < 1e-6]
    if found.empty:
        raise ValueError("The data cannot tell this model's terms apart. Drop one, and fit again.")
    return found


def _setting(name: str, value: Any) -> str:
    return f"{name} = {value:g}" if isinstance(value, float) else f"{name} = {value}"


def _note(settings: list[str], is_whole: bool) -> str:
    note = _("Fitted mean, with 95% confidence limits.")
    if settings:
        note = sentences(
            note, _("Held fixed: {settings}.").format(settings=listing(settings, None))
        )
    return note if is_whole else sentences(note, _("What the data cannot settle is left out."))


@styled
def effect(result: Any, feature: str, by: str | None = None) -> Picture:
    """The fitted mean against one raw feature, with its 95% confidence band.

    `result` comes from `smf.ols(...).fit()` or `smf.wls(...).fit()`. Other features are held at
    their median, or commonest category. `by` gives a line for each category of a second feature,
    or for its 10th, 50th and 90th percentiles. A transformed target stays on its fitted scale.
    """
    import pandas as pd

    model: Any = getattr(result, "model", None)
    if not isinstance(getattr(model, "formula", None), str) or not hasattr(result, "ssr"):
        raise ValueError('effect needs a formula fit, such as smf.ols("y ~ x", table).fit().')
    rows, categories = _features(model)
    for name in [feature] if by is None else [feature, by]:
        if name not in list(rows):
            raise ValueError(f"The model has no feature {name!r}. Choose from {list(rows)}.")
    if by == feature:
        raise ValueError(f"`by` must be another feature than {feature!r}, or be left out.")
    held = {
        name: column.mode().iloc[0] if name in categories else column.median()
        for name, column in rows.drop(columns=[feature, by], errors="ignore").items()
    }
    groups: dict[Any, pd.DataFrame] = {None: rows}
    if by in categories:
        groups = dict(list(rows.groupby(by, observed=True)))
    elif by is not None:
        groups = dict.fromkeys(rows[by].quantile([0.1, 0.5, 0.9], interpolation="nearest"), rows)
    levels = rows[feature].drop_duplicates().sort_values().tolist()

    parts = []
    for i, (value, own) in enumerate(groups.items()):  # each line stays among its own rows
        x = own[feature]
        x = x.unique().tolist() if feature in categories else np.linspace(x.min(), x.max(), 200)
        parts.append(pd.DataFrame({feature: x, **held, **({by: value} if by else {}), "~line": i}))
    found = _predict(result, rows, pd.concat(parts, ignore_index=True))

    settings = [_setting(name, value) for name, value in held.items()]
    is_whole = len(found) == sum(map(len, parts))
    note = _note(labels(settings, range(len(held)), 400) if held else [], is_whole)
    wide = max(width(note), len(note))
    figure, (ax,) = panels(height=max(3.7, 1 + 0.27 * len(groups)) + 0.2 * (wide // 90))
    figure.supxlabel(fill(note, 90 * len(note) // wide), fontsize=12)
    ends, names, colours = [], [], []
    for i, line in found.groupby("~line"):
        x, colour = line[feature], OTHERS[i % len(OTHERS)] if by else COLOURS["least squares"]
        mean, low, high = line["~mean"], line["~mean_ci_lower"], line["~mean_ci_upper"]
        if feature in categories:
            x = np.array([levels.index(level) for level in x]) + 0.4 * (i + 0.5) / len(groups) - 0.2
            dots(ax, x, mean, color=colour, ms=9)
            ax.vlines(x, low, high, color=colour)
        else:
            ax.plot(x, mean, color=colour)
            ax.fill_between(x, low, high, color=colour, alpha=0.2, lw=0)
        ends.append(mean.iloc[np.argmax(x)])
        names.append(_setting(str(by), list(groups)[i]))
        colours.append(colour)
    if feature in categories:
        upright = len(levels) > 8
        space = 90 if upright else 0.6 * room(ax, "x") / len(levels)
        ticks = labels(list(map(str, levels)), range(len(levels)), space, 13, fold=not upright)
        ax.set_xticks(range(len(levels)), ticks, rotation=90 if upright else 0)
        ax.set_xlim(-0.5, len(levels) - 0.5)
    else:  # a tick wherever there are data
        edge = ax.get_xaxis_transform()
        dots(ax, levels, np.full(len(levels), 0.015), marker="|", ms=7, mew=1, transform=edge)
    target = re.sub(r"""Q\((["'])(.*?)\1\)""", r"\2", model.endog_names)
    ax.set(xlabel=axis_label(ax, "x", [feature]), ylabel=axis_label(ax, "y", [target]))
    if by is not None:
        label_lines(ax, ends, labels(names, range(len(names)), 200), colours)
    alt = _("{target} against {feature}, for {lines}.") if by else _("{target} against {feature}.")
    alt = alt.format(target=target, feature=feature, lines=listing(names, None, by=SEMICOLON))
    return Picture(figure, sentences(alt, _note(settings, is_whole)))
