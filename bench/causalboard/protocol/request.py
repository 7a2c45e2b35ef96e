"""What a user means by DATA: a name with parameters, a file, or an object."""

import os
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from causalboard.core.dataset import Dataset
from causalboard.core.errors import UserError, some
from causalboard.core.samples import Samples
from causalboard.plugins import parameters
from causalboard.plugins.discovery import find_loader, is_plugin_file, names
from causalboard.plugins.loader import Loader, hold_nothing
from causalboard.protocol.split import held_out_rows


@dataclass(frozen=True)
class Common:
    """The parameters that every dataset has."""

    replicate: parameters.Count | None = None
    k: parameters.PositiveCount | None = None
    regulators: str | None = None
    """The only allowed causes: a file of names, or names joined by `+`."""
    label: str | None = None


@dataclass(frozen=True, eq=False)
class DataRequest:
    name: str
    """What to type for it: a dataset's name or a path."""
    loader: Loader
    given: dict[str, Any] = field(default_factory=dict)
    """The loader's parameters that the user set."""
    common: Common = Common()
    source: Any = None
    token: str = field(default_factory=secrets.token_hex)
    """Tells this request from every other, even one that reads alike."""

    @property
    def params(self) -> dict[str, Any]:
        return self.loader.defaults | self.given

    @property
    def settings(self) -> dict[str, Any]:
        """All that the user set, other than the replicate."""
        common = {name: value for name, value in vars(self.common).items() if value is not None}
        return self.given | {name: value for name, value in common.items() if name != "replicate"}

    @property
    def label(self) -> str:
        """Its name on a leaderboard, which holds no local path."""
        name = self.loader.name if self.source is None else Path(self.name).name
        return self.common.label or parameters.spell(name, parameters.portable(self.settings))

    def load(self, replicate: int | None = None, *, split: bool) -> Dataset:
        """Load one replicate, unscaled. With `split` the result says which rows are held out."""
        replicate = (self.common.replicate or 0) if replicate is None else replicate
        hold_out = partial(held_out_rows, replicate=replicate) if split else hold_nothing
        dataset = self.loader(
            replicate if self.loader.is_family else 0, hold_out=hold_out, source=self.source, **self.given
        )
        samples = _restricted(dataset.samples, self.common.regulators)
        _check(samples)
        held_out = hold_nothing(samples.environment)
        if split and samples.has_interventions:
            held_out = hold_out(samples.environment) if dataset.held_out is None else dataset.held_out
        return replace(dataset, samples=samples, held_out=held_out, k=self.common.k or dataset.k)


def request_data(data: Any, *, file_defaults: Mapping[str, Any] = {}, **options: Any) -> DataRequest:
    """Understand DATA. `options`, such as `target_col`, apply to files, and `scale` to real screens too."""
    if isinstance(data, DataRequest):
        return data
    name, loader, source, given = _locate(data)
    common = {
        key: given.pop(key) for key in list(given) if key in vars(Common()) and key not in loader.defaults
    }
    offered = {key: value for key, value in options.items() if value is not None}
    if source is not None:
        given = {**file_defaults, **offered, **given}
    elif "scale" in offered and loader.defaults.get("scale") == "auto":
        given = {"scale": offered["scale"], **given}
    resolved = loader.resolve(given)
    return DataRequest(
        name,
        loader,
        {key: value for key, value in resolved.items() if key in given},
        Common(**parameters.resolve(loader.name, Common, vars(Common()), common)),
        source,
    )


def _locate(data: Any) -> tuple[str, Loader, Any, dict[str, Any]]:
    if isinstance(data, Samples):
        data = Dataset(data)
    if isinstance(data, Dataset):
        return "data", Loader(lambda: data, "data"), None, {}
    if callable(data):
        loader = data if isinstance(data, Loader) else Loader(data, data.__name__)
        return loader.name, loader, None, {}
    if not isinstance(data, str | os.PathLike):
        return "data", find_loader("file"), data, {}
    text = os.fspath(data)
    name, given = (text, {}) if os.path.isfile(text) else parameters.parse(text)  # noqa: PTH113 (text may be too long for a path)
    path = Path(name).expanduser()
    if name == "file":
        raise UserError("Give the file's path in place of `file`, as in screen.h5ad:layer=counts.")
    if (
        is_plugin_file(name)
        or name in names("datasets")
        or not (path.suffix or path.is_file() or "/" in name)
    ):
        return name, find_loader(name), None, given
    if not path.is_file():
        raise UserError(f"There is no file {name}.")
    return name, find_loader("file"), path.resolve(), given


def _restricted(samples: Samples, regulators: str | None) -> Samples:
    if regulators is None:
        return samples
    file = Path(regulators).expanduser()
    listed = file.read_text("utf-8-sig", "replace") if os.path.isfile(file) else regulators  # noqa: PTH113
    lines = [line.strip() for line in listed.splitlines()]
    wanted = {word.strip(' "').casefold() for line in lines for word in (line, *re.split(r"[+,;\t]", line))}
    allowed = tuple(column for column, name in enumerate(samples.names) if name.casefold() in wanted)
    if not allowed:
        raise UserError(
            f"regulators={regulators} names no variable, such as {some(samples.names, 3)}. "
            "Give a file with a name per line, or names joined by +."
        )
    return replace(samples, regulators=allowed)


def _check(samples: Samples) -> None:
    if not samples.is_control.any():
        raise UserError("The data have no control rows. Name their label with --control.")
    # A column's sum is finite only if all its values are, and needs no second matrix.
    with np.errstate(invalid="ignore", over="ignore"):
        broken = ~np.isfinite(samples.values.sum(axis=0, dtype=np.float64))
    if broken.any():
        columns = some(np.array(samples.names)[broken])
        raise UserError(f"These variables have missing or infinite values: {columns}. Fill or drop them.")
