"""Lesson 18's plumbing: any table made fit for formulas, its gaps, and the results as tables."""

import keyword
import re
import unicodedata
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import numpy as np
import pandas as pd

import regresslib as rl
from regresslib import plots
from regresslib.datasets import Dataset
from regresslib.display import Table, number
from regresslib.judging.folds import Folds
from regresslib.tables.cells import as_frame
from regresslib.tables.encoder import Encoder
from regresslib.tables.grid import Grid
from regresslib.tables.options import as_list
from regresslib.words import words_of

_ = words_of(__file__)

# A column of one of these names would hide something that a formula needs.
TAKEN = ("C", "I", "Q", "Intercept", "Treatment", "bs", "cr", "center", "np")
FEWEST_VALUES = 8  # that a feature needs, to be given a curve
SPARE_ROWS = 5  # beyond one for each coefficient
MOST_GROUPS = 6  # in a category that is chosen for the student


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
            rows.append([label, start, end, "", "", ""])
            continue
        before, after = _design(fit, own.iloc[[0, 0]].assign(**{feature: [start, end]}))
        test = fit.t_test(after - before)
        change = [number(value, 3) for value in (test.effect[0], *test.conf_int()[0])]
        rows.append([label, start, end, *(f"{float(value):g}" for value in change)])
    title = _("Change in the mean of {target} as {feature} moves, with its 95% interval")
    header = [group or "", _("from"), _("to"), _("change"), _("low"), _("high")]
    return Table(
        header, rows, title.format(target=fit.model.endog_names, feature=feature), digits=6
    )


def rows_with_gaps(
    data: Dataset, source: Any, options: Mapping[str, Any]
) -> tuple[pd.DataFrame, Folds]:
    """Every row that has a target and some feature, with NaN in its gaps; and folds for them.

    `read_table` keeps only complete rows, so it is asked for one feature at a time.
    """
    names, parts, ids, dates = _names(data), [], pd.DataFrame(), pd.DataFrame()
    if isinstance(source, pd.DataFrame) and not source.index.is_unique:
        source = source.set_index(pd.RangeIndex(len(source)), append=True)
    features = [name for name in names if name != data.target]
    for name in features:
        others = [other for other in features if other != name]
        alone = {**options, "target": data.target, "drop": as_list(options.get("drop")) + others}
        for option in ("keep", "categories"):
            alone[option] = [one for one in as_list(options.get(option)) if one not in others]
        with warnings.catch_warnings(), suppress(ValueError):  # a constant column cannot be read
            warnings.simplefilter("ignore")  # the first reading has given the warnings
            part = rl.read_table(source, **alone)
            parts.append(_raw(part))
            ids = ids.combine_first(pd.DataFrame(dict(part.ids), index=part.rows))
            dates = dates.combine_first(pd.DataFrame(dict(part.dates), index=part.rows))
    whole = pd.concat([part.iloc[:, :-1] for part in parts], axis=1, sort=False)
    y = pd.concat([part[data.target] for part in parts])
    whole[data.target] = y[~y.index.duplicated()]
    codes = whole.iloc[:, :-1].apply(lambda column: pd.factorize(column)[0])
    for_folds = Dataset(
        codes.to_numpy(float),
        whole[data.target].to_numpy(),
        tuple(codes),
        ids={name: ids[name].reindex(whole.index).to_numpy() for name in ids},
        dates={name: dates[name].reindex(whole.index).to_numpy(float) for name in dates},
    )
    return whole.rename(columns=names), plots.folds_that_fit(for_folds)


def raw_new_rows(data: Dataset, source: Any) -> pd.DataFrame | None:
    """A second file's rows, read by the first one's rules, with NaN in their gaps.

    If there are none, or they cannot be read, it says why and returns None.
    """
    if source is None:
        print(_("You have named no second file. To predict new rows, set new_file at the top."))
        return None
    try:
        return _new_rows(cast(Encoder, data.encoder), source).rename(columns=_names(data))
    except (ValueError, OSError) as reason:
        print(_("Nothing will be predicted. {reason}").format(reason=reason))
        return None


def _new_rows(encoder: Encoder, source: Any) -> pd.DataFrame:
    """`encode` refuses a gap, so each column is encoded alone, on the rows that have it."""
    if (frame := as_frame(source)) is None:
        grid = encoder._read(Path(source).expanduser(), None, encoder.encoding, [])
    else:
        grid = Grid(frame if frame.index.is_unique else frame.reset_index(drop=True), [])
    found, new = encoder._match(list(grid.place), []), pd.DataFrame(index=grid.rows)
    if not len(new):
        raise ValueError(_("There are no new rows under the header."))
    for name, rule in encoder.rules.items():
        column = grid.column(found[name], rule.missing, bool(rule.levels))
        present = column.present[column.codes]
        new[name] = pd.Series(np.nan, new.index, object if rule.levels else float)
        if present.any():
            alone = replace(encoder, rules={name: replace(rule, codes=())})
            cells = grid.table.iloc[present, [grid.place[found[name]]]]
            encoded = alone.encode(cells, None, None, rule.mark)
            new.loc[present, name] = dict(alone.decode(encoded.to_numpy()))[name]
            new[name] = new[name].mask(new[name].isin(rule.codes))
    for name in encoder.ids:
        if name in grid.place and (labels := pd.Index(grid.column(name).labels())).is_unique:
            return new.set_axis(labels.rename(name))
    return new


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
    rows = [[new.index.name or _("row"), *forecast, _("gaps"), _("outside the table's range")]]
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
