"""Writing a table as CSV or TSV."""

from pathlib import Path

import numpy as np
import pandas as pd

from causalboard.files.atomic import replacing
from causalboard.files.text_cells import as_text


def write_csv(frame: pd.DataFrame, path: str | Path) -> None:
    """Write a table, whole or not at all, in which no name is a spreadsheet formula."""
    import pyarrow as pa
    from pyarrow import csv

    separator = "\t" if Path(path).suffix.lower() == ".tsv" else ","
    columns, needs_quotes = [], False
    for _, column in frame.items():
        if pd.api.types.is_numeric_dtype(column):
            columns.append(pa.array(column))
            continue
        codes, distinct = pd.factorize(column)
        texts = [as_text(str(cell)) for cell in distinct]
        needs_quotes |= any(sign in text for text in texts for sign in f'"\r\n{separator}')
        columns.append(pa.array(np.array([*texts, None], object)[codes], pa.string()))
    # Arrow formats numbers ten times faster than pandas, but it quotes either all text or none.
    style = csv.WriteOptions(
        include_header=False, delimiter=separator, quoting_style="needed" if needs_quotes else "none"
    )
    header = pd.DataFrame(columns=[as_text(str(name)) for name in frame.columns])
    with replacing(path) as draft, draft.open("wb") as file:
        header.to_csv(file, sep=separator, index=False, lineterminator="\n")
        csv.write_csv(pa.table(columns, names=[""] * len(columns)), file, style)
