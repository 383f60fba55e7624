"""DataFrames, and the files that pandas reads into one."""

from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from .cells import check_file
from .numerals import as_cell

READERS = {
    ".dta": ("Stata", pd.read_stata),
    ".sas7bdat": ("SAS", lambda path: pd.read_sas(path, encoding="infer")),
    ".xpt": ("SAS", lambda path: pd.read_sas(path, encoding="cp1252")),
    ".sav": ("SPSS", pd.read_spss),
    ".parquet": ("Parquet", pd.read_parquet),
    ".feather": ("Feather", pd.read_feather),
    ".json": ("JSON", lambda path: pd.read_json(path, precise_float=True)),
}
UNREAD = ".xls .xlsb .ods .numbers .rds .rda .rdata .mat .npy .npz .pkl .pdf .docx .zip .gz"


def as_frame(source: object) -> pd.DataFrame | None:
    """The table as a DataFrame, or None for a text file or a workbook."""
    if isinstance(source, pd.DataFrame):
        return source
    if not isinstance(source, str | PathLike):
        raise ValueError(
            f"Pass the path of a file, or a DataFrame, and not {type(source).__name__}. "
            "pandas.DataFrame(...) makes one from an array, a dict or a list of rows."
        )
    check_file(path := Path(source).expanduser())
    if (ending := path.suffix.lower()) in UNREAD.split():
        raise ValueError(
            f"{path.suffix} files cannot be read. Save the table as .xlsx or .csv, "
            "or make a DataFrame of it and pass that."
        )
    if ending not in READERS:
        return None
    kind, read = READERS[ending]
    try:
        return read(path)
    except Exception as error:  # each reader has its own, and some need another package
        raise ValueError(
            f"pandas could not read {path.name} as a {kind} file. Save it as .csv, or see "
            f"pandas' reason: {error}"
        ) from error


def names_of(frame: pd.DataFrame) -> list[str]:
    """A text for each column. The levels of a MultiIndex are joined."""
    levels = (name if isinstance(name, tuple) else [name] for name in frame.columns)
    parts = ([str(p) for p in name if "_level_" not in str(p) and pd.notna(p)] for name in levels)
    return [" ".join(" ".join(name).split()) for name in parts]


def cells_of(column: pd.Series) -> np.ndarray:
    """Floats if it holds numbers, and otherwise the texts that a file would hold."""
    if column.dtype.kind in "iuf":
        return column.to_numpy(float, na_value=np.nan)
    gaps = column.isna().tolist()
    texts = ("" if gap else as_cell(v) for v, gap in zip(column.tolist(), gaps, strict=True))
    return np.fromiter(texts, object, len(column))
