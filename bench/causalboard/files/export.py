"""Writing samples so that the readers of users' files find the same values and environments."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from causalboard.core.errors import UserError
from causalboard.core.samples import Environment, Samples
from causalboard.files.atomic import replacing
from causalboard.files.delimited import write_csv
from causalboard.files.genes import GeneIndex
from causalboard.files.labels import CONTROLS, read_labels

if TYPE_CHECKING:
    from anndata import AnnData

TARGET_COLUMN = "perturbation"


def to_anndata(samples: Samples) -> AnnData:
    """The samples with their labels in `obs.perturbation`, a column that observational data lack."""
    from anndata import AnnData

    obs = pd.DataFrame(index=np.arange(len(samples.values)).astype(str))
    if samples.has_interventions:
        genes = GeneIndex.of(samples.names)
        labels = np.array([_label(e, n, genes) for n, e in enumerate(samples.environments)])
        obs[TARGET_COLUMN] = pd.Categorical(labels[samples.environment])
    return AnnData(samples.values, obs, pd.DataFrame(index=list(samples.names)))


def write_samples(data: AnnData, path: str | Path) -> None:
    """Write `.h5ad` or `.csv`, whole or not at all."""
    path = Path(path)
    if path.suffix.lower() == ".h5ad":
        with replacing(path) as draft:
            data.write_h5ad(draft)
    elif path.suffix.lower() in (".csv", ".tsv"):
        write_csv(pd.concat([data.obs, data.to_df()], axis=1), path)
    else:
        raise UserError(f"Cannot write {path}: end its name in .h5ad or .csv.")


def _label(environment: Environment, number: int, genes: GeneIndex) -> str:
    """The first spelling that reads back as this environment."""
    control = next((word for word in CONTROLS if word not in genes.exact), "Control")
    if environment.is_control:
        return control
    targets = sorted(genes.names[column] for column in environment.targets)
    spellings = [targets]
    if environment.has_unmeasured_target or not targets:
        rest = [part for part in environment.name.split("+") if part not in targets]
        spellings = [targets + rest, [*targets, f"unmeasured{number}"]]
        environment = replace(environment, has_unmeasured_target=True)
    for label in map("+".join, spellings):
        read = read_labels([label, control], genes)[0]
        if read and replace(read, name="") == replace(
            environment, name="", targets=tuple(sorted(environment.targets))
        ):
            return label
    raise UserError(f"No label can stand for {environment.name!r}. Rename the variables that hold a '+'.")
