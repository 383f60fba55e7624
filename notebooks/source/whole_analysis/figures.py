"""Lesson 18's plumbing: any table made fit for formulas, its gaps, and the results as tables."""

import keyword
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, cast

import numpy as np
import pandas as pd

import regresslib as rl
from regresslib import plots
from regresslib.datasets import Dataset
from regresslib.display import Table, number
from regresslib.judging.folds import Folds
from regresslib.tables.encoder import Encoder
from regresslib.words import words_of

_ = words_of(__file__)

# A column of one of these names would hide something that a formula needs.
TAKEN = ("C", "I", "Q", "Intercept", "Treatment", "bs", "cr", "center", "np")
FEWEST_VALUES = 8  # that a feature needs, to be given a curve
SPARE_ROWS = 5  # beyond one for each coefficient
MOST_GROUPS = 6  # in a category that is chosen for the student
MOST_PANELS = 6


def _plain(names: Iterable[str]) -> dict[str, str]:
    """For each name, a distinct one that Python would accept for a variable."""
    found: dict[str, str] = {}
    for name in names:
        letters = unicodedata.normalize("NFKC", name)  # as Python does to a name
        letters = "".join(c if f"x{c}".isidentifier() else " " for c in letters)
        word = "_".join(re.findall(r"\w+", letters))
        if not word.isidentifier():
            word = f"x{word}"
        while keyword.iskeyword(word) or word in TAKEN or word in found.values():
            word += "_"
        found[name] = word
    return found


def _raw(data: Dataset) -> pd.DataFrame:
    """The features with each category as words again, and then the target."""
    columns = dict(cast(Encoder, data.encoder).decode(data.X))
    return pd.DataFrame({**columns, data.target: data.y}, index=data.rows)


def _names(data: Dataset) -> dict[str, str]:
    return _plain([*cast(Encoder, data.encoder).rules, data.target])


def _is_number(column: pd.Series) -> bool:
    return column.dtype.kind == "f"


def table_for_formulas(data: Dataset) -> pd.DataFrame:
    """The complete rows, under names that a formula accepts. The target is the last column."""
    for old, new in _names(data).items():
        if old != new:
            print(_("From here on, {old} is called {new}.").format(old=old, new=new))
    table = _raw(data).rename(columns=_names(data))
    table = table if table.index.is_unique else table.reset_index(drop=True)
    # A category may have lost all but one of its values with the incomplete rows.
    return table.loc[:, (table.nunique() > 1) | (table.columns == table.columns[-1])]


def question_columns(
    data: Dataset, table: pd.DataFrame, feature: str | None, group: str | None
) -> tuple[str, str, str | None]:
    """The table's names for the target, the feature and the group. What is not given is guessed."""
    *features, target = table.columns
    known = {name: name for name in features}
    known |= {old: new for old, new in _names(data).items() if new in features}
    for name in (feature, group):
        if name is not None and name not in known:
            words = _("There is no feature {name!r}. Choose from {features}.")
            raise ValueError(words.format(name=name, features=features))
    group = None if group is None else known[group]
    free = [name for name in features if name != group] or features
    numbers = [name for name in free if _is_number(table[name]) and table[name].nunique() > 2]
    if feature is not None:
        feature = known[feature]
    elif numbers:
        feature = str(table[numbers].corrwith(table[target]).abs().fillna(0).idxmax())
    else:
        feature = free[0]
    groups = [
        name
        for name in features
        if name != feature and (not _is_number(table[name]) or table[name].nunique() == 2)
    ]
    if group is None:
        group = next((name for name in groups if table[name].nunique() <= MOST_GROUPS), None)
    elif group not in groups:
        words = _(
            "The group must be a category, and not the feature itself. If the numbers in {name} "
            "are only labels, list it under categories in the options."
        )
        raise ValueError(words.format(name=group))
    return target, feature, group


def models_that_fit(formulas: Mapping[str, str], table: pd.DataFrame) -> dict[str, Any]:
    """Each formula's least-squares fit. One that the table cannot support is left out, with why."""
    import statsmodels.formula.api as smf

    fits: dict[str, Any] = {}
    for name, formula in formulas.items():
        reason = ""
        if formula.startswith("np.log(") and table.iloc[:, -1].min() <= 0:
            reason = _("Only a target that is always above 0 has a log.")
        else:
            model = smf.ols(formula, table)
            reason = _obstacle(model, extends=bool(fits))
        if reason:
            print(_("Left out: {name}. {reason}").format(name=name, reason=reason))
        else:
            fits[name] = model.fit()
    return fits


def _obstacle(model: Any, *, extends: bool) -> str:
    """Why there can be no intervals, or "". A model `extends` one that has been fitted."""
    rows, columns = model.exog.shape
    if rows < columns + SPARE_ROWS:
        return _(
            "Its {columns} coefficients need at least {needed} complete rows, and there are "
            "{rows}. Drop some features, or find more rows."
        ).format(columns=columns, needed=columns + SPARE_ROWS, rows=rows)
    sizes = np.linalg.norm(model.exog, axis=0)
    if extends and (not sizes.all() or np.linalg.matrix_rank(model.exog / sizes) < columns):
        return _(
            "The rows cannot settle its extra coefficients: a group is too small, or too many "
            "rows share one value of the feature."
        )
    try:
        rl.infer(model.data.orig_exog, model.endog, intercept=False)
    except ValueError as reason:
        return str(reason)
    return ""


def has_room_to_curve(column: pd.Series) -> bool:
    """Whether a column is numbers, with enough different values to show a bend."""
    return _is_number(column) and column.nunique() >= FEWEST_VALUES


def _design(fit: Any, rows: pd.DataFrame) -> np.ndarray:
    """The formula's columns at these rows: its predictions with each coefficient 1 in turn."""
    from statsmodels.regression.linear_model import RegressionResults

    return np.asarray(RegressionResults(fit.model, np.eye(len(fit.params))).predict(rows))


def _written(value: float) -> str:
    return np.format_float_positional(float(number(value, 3)), trim="-")


def typical_step(fit: Any, table: pd.DataFrame, feature: str, group: str | None) -> Table:
    """The change in the fitted mean across the middle half of the feature, in each group.

    A category goes from its first value to its last.
    """
    rows = []
    parts = [(_("all rows"), table)] if group is None else table.groupby(group)
    for label, own in parts:
        values = own[feature].sort_values()
        start, end = values.iloc[[len(values) // 4, 3 * len(values) // 4]]
        if start == end or not _is_number(values):
            start, end = values.iloc[[0, -1]]
        if start == end:
            rows.append([label, start, end, "", "", "", ""])
            continue
        before, after = _design(fit, own.iloc[[0, 0]].assign(**{feature: [start, end]}))
        test = fit.t_test(after - before)
        change = [_written(value) for value in (test.effect[0], *test.conf_int()[0])]
        slope = _written(test.effect[0] / (end - start)) if _is_number(values) else ""
        rows.append([label, start, end, *change, slope])
    title = _("Change in the mean of {target} as {feature} moves, with its 95% interval")
    header = [group or "", _("from"), _("to"), _("change"), _("low"), _("high"), _("per unit")]
    return Table(
        header, rows, title.format(target=fit.model.endog_names, feature=feature), digits=6
    )


def residuals_by_feature(fit: Any, table: pd.DataFrame) -> Any:
    """The fit's residuals against each feature that can bend: the first six, if there are more."""
    names = [name for name in table.columns[:-1] if has_room_to_curve(table[name])][:MOST_PANELS]
    if not names:
        print(_("No feature has enough different numbers to show a bend."))
        return None
    misses = Dataset(table[names].to_numpy(), np.asarray(fit.resid), tuple(names), _("residual"))
    alt = _("The residuals against each of: {names}.").format(names=", ".join(names))
    return plots.target_by_feature(misses, names, alt=alt)


def rows_with_gaps(data: Dataset) -> tuple[pd.DataFrame, Folds]:
    """Every row that has a target and some feature, with NaN in its gaps; and folds for them."""
    rest = cast(Encoder, data.encoder).incomplete
    whole = rest.restore(_raw(data))
    known = whole.notna().to_numpy()
    useful = known[:, -1] & known[:, :-1].any(axis=1)
    whole = whole[useful]
    codes = np.column_stack([pd.factorize(whole[name])[0] for name in whole.columns[:-1]])
    for_folds = Dataset(
        codes.astype(float),
        whole[data.target].to_numpy(),
        tuple(whole.columns[:-1]),
        ids={name: rest.ids[name][useful] for name in data.ids},
        dates={name: rest.dates[name][useful] for name in data.dates},
    )
    return whole.rename(columns=_names(data)), plots.folds_that_fit(for_folds)


def raw_new_rows(data: Dataset, source: Any) -> pd.DataFrame | None:
    """A second file's rows, read by the first one's rules, with NaN in their gaps.

    If there are none, or they cannot be read, it says why and returns None.
    """
    if (recoded := plots.recoded_new_rows(data, source)) is None:
        return None
    encoder, labels = cast(Encoder, data.encoder), recoded.index
    if not labels.is_unique:
        numbered = [f"{label} ({place})" for place, label in enumerate(labels, 1)]
        labels = pd.Index(numbered, name=labels.name)
    new = pd.DataFrame(dict(encoder.decode(recoded.to_numpy())), labels)
    kinds = {name: object for name, rule in encoder.rules.items() if rule.levels}
    return new.astype(kinds).rename(columns=_names(data))


def _outside(new: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    numbers = [name for name in new if name in table and _is_number(table[name])]
    return (new[numbers] < table[numbers].min()) | (new[numbers] > table[numbers].max())


def rows_for_intervals(new: pd.DataFrame, table: pd.DataFrame, feature: str) -> pd.DataFrame:
    """The new rows with no gap, and with the feature in its range: beyond it `bs` fails."""
    beyond = _outside(new, table).filter([feature]).any(axis=1)
    return new[new.notna().all(axis=1) & ~beyond]


def forecast_table(new: pd.DataFrame, table: pd.DataFrame, forecast: pd.DataFrame) -> Table:
    """The forecast's numbers for each new row, with the row's gaps and what is out of range."""
    header, *rows = _forecast_rows(new, table, forecast)
    places = plots.useful_decimals(table.iloc[:, -1].to_numpy())
    shown = [[f"{x:.{places}f}" if isinstance(x, float) else x for x in row] for row in rows]
    return Table(header, shown, whole=len(rows) <= 100)


def _forecast_rows(
    new: pd.DataFrame, table: pd.DataFrame, forecast: pd.DataFrame
) -> list[list[Any]]:
    places, outside = plots.useful_decimals(table.iloc[:, -1].to_numpy()), _outside(new, table)
    target = table.columns[-1]
    headings = [
        _("{target} by formula").format(target=target),
        _("95% low"),
        _("95% high"),
        _("{target} by pipeline").format(target=target),
    ][: forecast.shape[1]]
    rows = [[new.index.name or _("row"), *headings, _("gaps"), _("outside the table's range")]]
    every = zip(new.index, forecast.to_numpy(), new.isna().to_numpy(), outside.values, strict=True)
    for label, values, gaps, far in every:
        numbers = ["" if np.isnan(x) else round(float(x), places) + 0.0 for x in values]
        notes = [", ".join(new.columns[gaps]), ", ".join(outside.columns[far.astype(bool)])]
        rows.append([str(label), *numbers, *notes])
    return rows


def save_forecast(new: pd.DataFrame, table: pd.DataFrame, forecast: pd.DataFrame) -> str:
    """Write `forecast_table` to a workbook, and return its name. No file is ever replaced."""
    places = plots.useful_decimals(table.iloc[:, -1].to_numpy())
    return plots.save_workbook(_forecast_rows(new, table, forecast), places, "forecast")
