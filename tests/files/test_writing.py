import csv

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from causalboard import UserError
from causalboard.files.atomic import replacing
from causalboard.files.cache import remembered
from causalboard.files.delimited import write_csv
from causalboard.files.text_cells import as_text, from_text


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "x.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("ne")
        raise KeyboardInterrupt
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_a_place_that_cannot_be_written_is_a_message(tmp_path):
    with pytest.raises(UserError, match="Cannot write"), replacing(tmp_path) as draft:
        draft.write_text("new")


@given(st.text("'=+-@a\t", max_size=4))
def test_guarded_text_is_no_formula_and_can_be_restored(text):
    assert not as_text(text).startswith(tuple("=+-@\t"))
    assert from_text(as_text(text)) == text


@given(
    rows=st.lists(st.tuples(st.text('a=,"\t\n é', min_size=1), st.floats(allow_infinity=False)), max_size=4),
    name=st.sampled_from(["x.csv", "x.tsv"]),
)
def test_a_written_table_reads_back_exactly(tmp_path_factory, rows, name):
    path = tmp_path_factory.mktemp("tables") / name
    write_csv(pd.DataFrame(rows, columns=["=a,b", "value"]), path)
    with path.open(newline="", encoding="utf-8") as file:
        header, *read = csv.reader(file, delimiter="," if name == "x.csv" else "\t")
    assert header == ["'=a,b", "value"]
    assert [(text, float(number) if number else None) for text, number in read] == [
        (as_text(text), None if np.isnan(number) else number) for text, number in rows
    ]


def test_plain_names_are_written_without_quotes(tmp_path):
    write_csv(pd.DataFrame({"source": ["a", None], "score": [0.5, 2.0]}), tmp_path / "x.csv")
    assert (tmp_path / "x.csv").read_text() == "source,score\na,0.5\n,2\n"


def test_the_cache_trusts_only_whole_entries_of_the_same_key(tmp_path, monkeypatch):
    monkeypatch.setenv("CAUSALBOARD_CACHE", str(tmp_path))
    calls = []

    def make():
        calls.append(1)
        return {"call": np.full(100, len(calls))}

    assert [remembered("x", key, make)["call"][0] for key in (1, 1, 2)] == [1, 1, 2]
    for entry in tmp_path.iterdir():
        entry.write_bytes(entry.read_bytes()[:300])
    assert remembered("x", 1, make)["call"][0] == 3
