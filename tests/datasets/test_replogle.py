"""Against CausalBench's steps, restated with scanpy on the whole matrix. perf/ runs CausalBench itself."""

import hashlib
import runpy
from dataclasses import replace

import anndata
import numpy as np
import pandas as pd
import pytest
import scanpy
from sklearn.model_selection import train_test_split

import causalboard
from causalboard import Unavailable, UserError
from causalboard_datasets._published import causalbench, replogle
from causalboard_datasets.replogle_k562 import replogle_k562
from causalboard_datasets.replogle_rpe1 import replogle_rpe1

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(scope="module")
def folder(tmp_path_factory, pytestconfig):
    files = runpy.run_path(str(pytestconfig.rootpath / "perf/replogle_files.py"))
    folder = tmp_path_factory.mktemp("replogle")
    files["write_original"](folder / "original.h5ad", cells=5000, genes=60, targets=20)
    files["write_scperturb"](folder / "original.h5ad", folder / "scperturb.h5ad")
    files["write_summary"](folder / "summary.xlsx", targets=20)
    files["write_summary"](folder / "rpe1.xlsx", targets=20, sheet="TabC_RPE1_summary_statistic")
    return folder


def naive(folder, filtered):
    data = anndata.read_h5ad(folder / "original.h5ad")
    if filtered:
        summary = pd.read_excel(folder / "summary.xlsx").to_numpy()
        strong = [
            name.split("_")[1] for name, degs, change, n in summary if degs > 50 and change <= -0.3 and n > 25
        ]
        symbols, target, rows = list(data.var["gene_name"]), data.obs["gene"].to_numpy(), []
        for gene in (gene for gene in dict.fromkeys(target) if gene in [*strong, "non-targeting"]):
            counts = data.X[:, symbols.index(gene)] if gene in symbols else np.zeros(len(target))
            rows.extend(
                np.flatnonzero(
                    (target == gene) & (counts <= np.percentile(counts[target == "non-targeting"], 10))
                )
            )
        data = data[rows].copy()
    # Together these are `normalize_per_cell`, which newer releases of scanpy lack.
    scanpy.pp.filter_cells(data, min_counts=1)
    scanpy.pp.normalize_total(data)
    scanpy.pp.log1p(data)
    cells = data.obs["gene_id"].value_counts()
    kept = [gene for gene in data.var_names if cells.get(gene, 0) > 100]
    labels = [gene if gene in [*kept, "non-targeting"] else "excluded" for gene in data.obs["gene_id"]]
    return data[:, kept].X, kept, np.array(labels)


@pytest.mark.parametrize("layout", ["original", "scperturb"])
@pytest.mark.parametrize("filtered", [True, False])
def test_values_labels_and_split_are_causalbenchs(folder, layout, filtered):
    values, names, labels = naive(folder, filtered)
    dataset = replogle_k562(
        path=str(folder / f"{layout}.h5ad"),
        summary=str(folder / "summary.xlsx"),
        filtered=filtered,
        references=None,
    )
    samples = dataset.samples
    assert list(samples.names) == names
    assert 2 < len(names) < 20
    np.testing.assert_array_equal(samples.values, values)
    ours = np.array(["non-targeting", *(e.name for e in samples.environments[1:])])[samples.environment]
    np.testing.assert_array_equal(ours, labels)
    np.testing.assert_array_equal(samples.sole_target >= 0, np.isin(labels, names))
    _, test = train_test_split(np.arange(len(labels)), test_size=0.2, random_state=0, stratify=list(labels))
    assert list(np.flatnonzero(dataset.held_out)) == sorted(test)
    assert dataset.scaling == "none"
    assert any("do not compare" in note for note in dataset.notes) == filtered


def test_the_published_file_must_give_the_published_shape(folder, monkeypatch):
    monkeypatch.setenv("CAUSALBOARD_DATA", str(folder))
    summary = str(folder / "summary.xlsx")
    with pytest.raises(Unavailable, match="K562_essential_raw"):
        replogle_k562(summary=summary)
    checksum = hashlib.sha256((folder / "scperturb.h5ad").read_bytes()).hexdigest()
    monkeypatch.setattr(replogle, "K562", replace(replogle.K562, scperturb=("scperturb.h5ad", "", checksum)))
    with pytest.raises(UserError, match="published 162,751 × 622 with 10,691"):
        replogle_k562(summary=summary)


def test_rpe1_is_filtered_by_its_own_sheet(folder):
    options = {"path": str(folder / "original.h5ad"), "references": None}
    dataset = replogle_rpe1(summary=str(folder / "rpe1.xlsx"), **options)
    np.testing.assert_array_equal(dataset.samples.values, naive(folder, True)[0])
    with pytest.raises(UserError, match="TabC_RPE1"):
        replogle_rpe1(summary=str(folder / "summary.xlsx"), **options)


def test_only_a_finished_preprocessing_is_cached(folder, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setenv("CAUSALBOARD_CACHE", str(tmp_path))
    options = {"path": str(folder / "original.h5ad"), "filtered": False, "references": None}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(np.lib.format, "write_array", interrupt)
        replogle_k562(**options)
    assert not list(tmp_path.iterdir())
    first = replogle_k562(**options)
    monkeypatch.setattr(causalbench, "preprocess", interrupt)
    np.testing.assert_array_equal(replogle_k562(**options).samples.values, first.samples.values)


def test_the_causalbench_suite_runs_on_a_file_in_the_real_layout(folder, tmp_path):
    data = f"replogle_k562:path={folder / 'original.h5ad'},summary={folder / 'summary.xlsx'}"
    scores = causalboard.run("causalbench", data=data, regimes="interventional", replicates=1, out=tmp_path)
    assert set(scores["status"]) == {"ok"}
    assert scores["excess_wasserstein_at_k"].notna().all()
    assert {"mean_difference", "guanlab", "gies", "dcdfg"} < set(scores["method"])
