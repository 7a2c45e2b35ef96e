"""The one reader of tables: delimited text, Parquet, Excel and DataFrames."""

import gzip
import unicodedata
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from causalboard.core.arrays import Bools, Floats
from causalboard.core.errors import UserError, some
from causalboard.files import layout
from causalboard.files.reading import reading
from causalboard.files.text_cells import from_text

SAMPLED_LINES = 60
MOST_BYTES, MOST_EXCEL_BYTES = 4 * 2**30, 256 * 2**20
BYTES_PER_CELL = 24
"""At the peak of reading text."""
_ABSENT = ("", "na", "n/a", "null", "none", "-")


def tidy(cell: object) -> str:
    """A cell as a name. Spreadsheets store the name 7 as the number 7.0."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return from_text(unicodedata.normalize("NFC", str(cell)).strip())


def as_names(column: pd.Series) -> pd.Categorical:
    """Tidied text, with "" where a cell is empty."""
    codes, distinct = pd.factorize(column)
    merged, names = pd.factorize(np.array([*map(tidy, distinct), ""], object))
    return pd.Categorical.from_codes(merged[codes], names).remove_unused_categories()


@dataclass(frozen=True, eq=False)
class Table:
    """The rows below a header. Columns are addressed by position, since names may repeat."""

    header: tuple[str, ...]
    frame: pd.DataFrame
    """Indexed by the row's number as the user sees it."""
    origin: str
    decimal: str = "."
    notes: tuple[str, ...] = ()

    def names(self, column: int) -> pd.Categorical:
        return as_names(self.frame.iloc[:, column])

    def parse(self, column: int) -> tuple[Floats, Bools]:
        """The column as numbers, NaN where there is none, and which cells hold some other text."""
        cells = self.frame.iloc[:, column]
        if pd.api.types.is_numeric_dtype(cells):
            kind = np.float32 if cells.dtype == np.float32 else np.float64
            return cells.to_numpy(kind, na_value=np.nan), np.zeros(len(cells), bool)
        codes, distinct = pd.factorize(cells)
        numbers = np.array([*map(self._number, distinct), np.nan])
        is_absent = np.array([*(str(cell).strip().lower() in _ABSENT for cell in distinct), True])
        return numbers[codes], (np.isnan(numbers) & ~is_absent)[codes]

    def _number(self, cell: object) -> float:
        text = unicodedata.normalize("NFKC", str(cell)).replace("−", "-")
        if self.decimal == "," and isinstance(cell, str):
            text = text.translate(str.maketrans(",.", ".,"))
        try:
            return np.nan if "_" in text else float(text)
        except ValueError:
            return np.nan

    def refuse(self, rows: Bools, column: int, remedy: str) -> None:
        """Stop at the first of these rows, if any, and name its cell."""
        if rows.any():
            row = int(rows.argmax())
            cell = self.frame.iat[row, column]
            found = "is empty" if pd.isna(cell) else f"holds {str(cell)[:60]!r}"
            name = repr(self.header[column]) if self.header[column] else column + 1
            raise UserError(f"In {self.origin}, row {self.frame.index[row]}, column {name} {found}. {remedy}")

    def with_header_as_row(self, header: Sequence[str]) -> "Table":
        """The table of a file whose first row turned out to be data."""
        first = pd.DataFrame([self.header], index=[min(self.frame.index, default=2) - 1])
        rest = self.frame.set_axis(first.columns, axis=1)
        return replace(self, header=tuple(header), frame=pd.concat([first, rest.astype(object)]))


def read_table(
    source: str | Path | pd.DataFrame,
    *,
    is_header: layout.IsHeader | None = None,
    is_text: Callable[[str], bool] = lambda name: False,
    sheet: str | None = None,
) -> Table:
    """Read a table, less its titles and blank rows. `is_text` picks columns in which 001 is not 1."""
    if isinstance(source, pd.DataFrame):
        return _from_frame(source, "the DataFrame")
    path = Path(source).expanduser()
    suffix = path.suffix.lower()
    is_excel = suffix in (".xlsx", ".xlsm")
    with reading(path), warnings.catch_warnings(action="ignore"):
        if suffix in (".xls", ".ods", ".pkl", ".pickle", ".rds", ".rda", ".npy", ".h5", ".loom", ".zip"):
            raise UserError(f"{path}: {suffix} files are not read. Save it as .csv, .xlsx or .parquet.")
        if path.stat().st_size > (limit := MOST_EXCEL_BYTES if is_excel else MOST_BYTES):
            raise UserError(f"{path} is past the limit of {limit >> 20:,} MB for this format. Use .h5ad.")
        if suffix in (".parquet", ".pq"):
            return _from_frame(pd.read_parquet(path), str(path))
        return _from_excel(path, is_header, sheet) if is_excel else _from_text(path, is_header, is_text)


def _from_frame(frame: pd.DataFrame, origin: str) -> Table:
    if all(isinstance(name, str) and name not in frame.columns for name in frame.index.names):
        named = frame.index.to_frame(index=False).astype(str)
        frame = pd.concat([named, frame.reset_index(drop=True)], axis=1)
    header = ["" if str(name) == "Unnamed: 0" else tidy(name) for name in frame.columns]
    return _trimmed(Table(tuple(header), frame.set_axis(pd.RangeIndex(1, len(frame) + 1)), origin))


def _from_text(path: Path, is_header: layout.IsHeader | None, is_text: Callable[[str], bool]) -> Table:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig") as text:
        lines = list(islice(text, SAMPLED_LINES))
        separator = layout.find_separator(lines)
        rows = layout.split(lines, separator)
        at, header = _header(rows, is_header, path)
        _check_fits(path, lines[at + 1 :], len(header))
        decimal = layout.find_decimal(rows[at + 1 :], separator)
        text.seek(0)
        for _ in range(at + 1):
            text.readline()
        frame = pd.read_csv(
            text,
            sep=separator,
            decimal=decimal,
            names=range(max(len(header), *map(len, rows[at:]))),
            dtype={column: object for column, name in enumerate(header) if is_text(name)},
            keep_default_na=False,
            na_values=[""],
            skipinitialspace=True,
            skip_blank_lines=False,
            float_precision="round_trip",
        )
    frame.index += at + 2
    return _trimmed(Table(header, frame, str(path), decimal, _skipped(rows[:at], path)))


def _check_fits(path: Path, lines: Sequence[str], width: int) -> None:
    cells = path.stat().st_size * len(lines) * width / max(1, sum(map(len, lines)))
    if cells * BYTES_PER_CELL > psutil.virtual_memory().total:
        raise UserError(
            f"{path} has about {cells:,.0f} cells, past the limit of this machine's memory. "
            "Save it as .h5ad, which is read piece by piece."
        )


def _from_excel(path: Path, is_header: layout.IsHeader | None, sheet: str | None) -> Table:
    sheets = pd.read_excel(path, None, header=None, dtype=object, na_filter=False, engine="calamine")
    if sheet is None:
        # A cover or a sheet of remarks is small beside the data; two tables are the user's to choose from.
        sizes = {
            name: int((cells != "").sum().sum()) * (cells.shape[1] > 1) for name, cells in sheets.items()
        }
        sheet = max(sizes, key=sizes.__getitem__)
        if len(rivals := [name for name, size in sizes.items() if size > max(8, sizes[sheet] / 10)]) > 1:
            raise UserError(
                f"{path} has tables on several sheets: {some(rivals)}. "
                f"Save one alone or, for data, write {path.name}:layer=SHEET."
            )
    if sheet not in sheets:
        raise UserError(f"{path} has no sheet {sheet!r}. Its sheets: {some(sheets)}.")
    cells = sheets[sheet]
    cells = cells.loc[:, (cells != "").any().cummax()]
    rows = [[str(cell).strip() for cell in row] for row in cells.iloc[:SAMPLED_LINES].to_numpy()]
    at, header = _header(rows, is_header, path)
    frame = cells.iloc[at + 1 :].mask(cells == "").infer_objects()
    frame.index += 1
    chosen = (f"Read the sheet {sheet!r} of {path.name}.",) if len(sheets) > 1 else ()
    typed = [[cell for cell in row if isinstance(cell, str)] for row in frame.iloc[:SAMPLED_LINES].to_numpy()]
    decimal = layout.find_decimal(typed, None)
    return _trimmed(Table(header, frame, str(path), decimal, chosen + _skipped(rows[:at], path)))


def _header(
    rows: Sequence[layout.Row], is_header: layout.IsHeader | None, path: Path
) -> tuple[int, tuple[str, ...]]:
    if rows == [[""]]:  # what pandas writes for a frame without columns
        return 0, ("",)
    at = layout.find_header(rows, is_header)
    if at is None:
        raise UserError(f"{path} is empty. It needs at least a header row.")
    first, *rest = map(tidy, rows[at])
    header = (first.removeprefix("# "), *rest)
    below = [row for row in rows[at + 1 :] if any(row)]
    # R's write.table leaves out the header cell above the row names.
    if first and below and all(layout.width(row) == len(header) + 1 for row in below):
        is_distinct = len({row[0] for row in below}) == len(below)
        if is_distinct and (is_header is None or all(row[0].isdigit() for row in below)):
            return at, ("", *header)
    return at, header


def _skipped(rows: Sequence[layout.Row], path: Path) -> tuple[str, ...]:
    count = sum(map(any, rows))
    return (f"Lines skipped above the header of {path.name}: {count}.",) if count else ()


def _trimmed(table: Table) -> Table:
    """Without blank rows, lone comments, and blank columns that have no name."""
    is_filled = table.frame.notna().to_numpy(bool, copy=True)
    if is_filled.shape[1] > 1:
        lone = np.flatnonzero(is_filled[:, 0] & (is_filled.sum(axis=1) == 1))
        firsts = [str(cell).strip() for cell in table.frame.iloc[lone, 0]]
        is_filled[lone, 0] = [bool(cell) and not cell.startswith(("#", "```")) for cell in firsts]
    header = table.header + ("",) * (is_filled.shape[1] - len(table.header))
    columns = [n for n, name in enumerate(header) if name or is_filled[:, n].any()]
    for column in columns[1:]:
        if not header[column]:
            remedy = "That column has no name: name it, or quote cells that hold the separator."
            replace(table, header=header).refuse(is_filled[:, column], column, remedy)
    frame, rows = table.frame, is_filled.any(axis=1)
    if len(columns) < len(header) or not rows.all():
        frame = frame.iloc[rows, columns]
    return replace(table, header=tuple(header[n] for n in columns), frame=frame)
