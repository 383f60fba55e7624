"""Every way of writing dates gives their order in time."""

import numpy as np
import pandas as pd
import pytest

import regresslib as rl

from .samples import A, Y, beside, doubts, said

STEPS = np.array([5, 0, 9, 2, 11, 7, 1, 10, 3, 8, 4, 6])
DAYS = pd.Timestamp("2023-10-03") + pd.to_timedelta(23 * STEPS, "D")
MONTHS = pd.date_range("2023-06-01", periods=12, freq="MS")[STEPS]
HOURS = pd.Timestamp("2024-01-13 00:30") + pd.to_timedelta(4 * STEPS, "h")


def ranks(data, name="date"):
    return data.dates[name].argsort().argsort().tolist()


@pytest.mark.parametrize(
    ("moments", "style"),
    [
        *((DAYS, style) for style in [
            "%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%y", "%m/%d/%y",
            "%y-%m-%d", "%Y%m%d", "%d%m%Y", "%m%d%Y", "%y%m%d", "%Y年%m月%d日", "%Y년 %m월 %d일",
            "%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%A, %B %d, %Y", "%a, %d %b %Y",
        ]),
        *((MONTHS, style) for style in [
            "%Y-%m", "%m/%Y", "%Y%m", "%Y.%m", "%b %Y", "%B-%Y", "%Y年%m月", "%b-%y", "%d/%m/%Y",
        ]),
        *((HOURS, style) for style in [
            "%Y-%m-%dT%H:%M:%SZ", "%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M %p", "%Y%m%d%H%M%S",
        ]),
    ],
)  # fmt: skip
def test_written_dates(read, moments, style):
    cells = [moment.strftime(style) for moment in moments]
    data = read(beside(cells, "date"))
    assert data.features == ("a",) and ranks(data) == STEPS.tolist()
    trend = read(beside(cells, "date"), keep="date")
    days = (moments - moments.min()) / pd.Timedelta(days=1)
    assert trend.X[:, 0] == pytest.approx(days) and ranks(trend) == STEPS.tolist()
    assert trend.encode({"date": cells[0], "a": 1}).date.item() == pytest.approx(days[0])


@pytest.mark.parametrize(
    "cells",
    [
        "5 février 2024|6 juin 2024|1 juillet 2024|2 août 2024", "Dezember 2023|März 2024|Mai 2024",
        "9 de diciembre de 2023|5 de enero de 2024|1 de abril de 2024", "45290|45322|45380",
        "2024.01|2024.09|2024.1|2024.11", "1月5日|2月1日|12月30日", "March 3|March 20|Sept. 14",
        "2023Q4|2024Q1|2024Q3", "1st Jan 2024|22nd Jan 2024|3rd Feb 2024",
        "1012024|13012024|2022024",
        "2024-01-05T10:00+05:00|2024-01-05T09:00Z|2024-01-05T08:00-03:00", "1704067200|1704067300",
    ],
)  # fmt: skip
def test_more_forms_in_rising_order(read, cells):
    days = read(beside(cells := cells.split("|"), "date")).dates["date"]
    assert (np.diff(days[: len(cells)]) > 0).all()


@pytest.mark.parametrize("style", ["%m月%d日", "%b %d", "%d-%b"])
def test_dates_with_no_year_pass_new_year(read, style):
    assert ranks(read(beside([d.strftime(style) for d in sorted(DAYS)], "date"))) == [*range(12)]


def test_day_and_month_are_settled_by_the_column_or_said(read):
    rising = ["01/02/2024", "05/02/2024", "03/04/2024", *["02/06/2024"] * 9]
    assert not doubts(data := read(beside(rising, "date"), keep="date")) and data.X[1, 0] == 4
    unsettled = read(beside(["01/02/2024", "05/03/2024", "03/04/2024"], "date"))
    assert "as day, month, year" in doubts(unsettled)


def test_unknown_dates_cost_no_row(read):
    data = read(beside(["2024-01-05", "", "2024-02-01", "soon", "2024-03-01", "2024-03-09"], "d"))
    assert np.isnan(data.dates["d"]).tolist() == [0, 1, 0, 1, 0, 0] * 2 and data.y.tolist() == Y
    assert "no date in 'd' in row 5, 11" in said(data)
    assert np.isnan(data.subset([0, 1]).dates["d"]).tolist() == [False, True]


def test_times_that_do_not_say_when_a_row_was_recorded(read):
    assert not read(beside(DAYS.strftime("%Y-%m-%d"), "Date of birth")).dates
    assert not read(beside(["3:45", "2:10", "4:05"], "lap")).dates
    night = [f"{(18 + hour) % 24}:15" for hour in range(12)]
    assert ranks(read(beside(night, "time")), "time") == [*range(12)]


@pytest.mark.parametrize(
    "moments",
    [DAYS, DAYS.tz_localize("Asia/Tokyo"), MONTHS.to_period("M"), DAYS.date, DAYS.astype(str)],
)
def test_a_frames_dates_in_a_column_or_in_its_index(moments):
    frame = pd.DataFrame({"date": moments, "shop_id": [1, 2, 3] * 4, "a": A, "y": Y})
    for table in [frame, frame.set_index("date"), frame.set_index(["shop_id", "date"])]:
        data = rl.read_table(table)
        assert ranks(data) == STEPS.tolist() and list(data.ids) == ["shop_id"]
    assert (
        ranks(rl.read_table(frame.set_index("date").rename_axis(None)), "index") == STEPS.tolist()
    )


def test_a_new_date_that_cannot_be_read_is_refused(read):
    data = read(beside(DAYS.strftime("%d/%m/%Y"), "date"), keep="date")
    assert data.encode({"date": ["2023-10-05", "01/11/2023"], "a": 1}).date.tolist() == [2, 29]
    for cell in ["12/31/2024", "soon", 45322]:
        with pytest.raises(ValueError, match="no date in row 0"):
            data.encode({"date": cell, "a": 1})


@pytest.mark.parametrize("cells", ["5 stycznia 2024|6 lutego 2024", "1.2.3|1.4.1|2.1.1"])
def test_what_cannot_be_read_gives_no_order(read, cells):
    data = read(beside(cells.split("|"), "d"))
    assert not data.dates and "Found no date" in said(data)
