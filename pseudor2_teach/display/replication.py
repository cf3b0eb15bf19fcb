"""Rerun Smith & McKenna's study, and write out its tables and figures."""

import io
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

from .._files import update_folder
from ..study.clustering import branches, cluster
from ..study.paper import TREES, beside_paper, published
from ..study.simulation import simulate
from .study_plots import plot_conditions, plot_means
from .tree_plots import plot_tree

RECORD = ".pseudor2-teach-replication.json"
TITLES: dict[int | str, str] = {
    2: "Table 2. All samples",
    3: "Table 3. By base rate",
    4: "Table 4. By correlation among the predictors",
    5: "Table 5. Pairs of indices",
    "eta_squared": "Effect sizes (the paper's two-way values look transposed: see lesson 07)",
}


def _figure_files(study: pd.DataFrame) -> dict[str, bytes]:
    figures = [plot_means(study, by).figure for by in (None, "base_rate", "correlation")]
    figures += [plot_conditions(study), *(plot_tree(study, by).figure for by in TREES)]
    files = {}
    for number, figure in enumerate(figures, 1):
        assert isinstance(figure, plt.Figure)
        for kind in ("png", "pdf"):
            figure.savefig(file := io.BytesIO(), format=kind, dpi=150)
            files[f"figure{number}.{kind}"] = file.getvalue()
        plt.close(figure)
    return files


def _save(out: Path, files: dict[str, bytes]) -> list[str]:
    """Write the files. Where a name is taken by a file of the user's, write beside it."""
    remarks = []
    while kept := update_folder(out, files, RECORD)[1]:
        beside = {name: name.replace(".", ".rerun.", 1) for name in kept}
        remarks += [f"Kept your own {name}; the rerun's is {beside[name]}." for name in kept]
        files = {beside[name]: files[name] for name in kept}
    return remarks


def replicate(out: Path, seed: int) -> str:
    """Write every table and figure into `out`, and return the results beside the paper's."""
    study = simulate(rng=seed)
    files = {"table1.csv": published(1).to_csv().encode()}
    parts = [
        f"{len(study):,} samples, seed {seed}: {study['separated'].sum()} separated, "
        f"{study['one_class'].sum()} with one outcome class."
    ]
    tables = {name: beside_paper(study, name) for name in TITLES}
    for name, table in tables.items():
        stem = name if isinstance(name, str) else f"table{name}"
        files[f"{stem}.csv"] = table.to_csv().encode("utf-8-sig")  # so that Excel reads the ×
        parts.append(f"{TITLES[name]}\n{table.to_string(float_format='%.3f', na_rep='')}")
    remarks = _save(out, files | _figure_files(study))

    for number, (by, printed) in enumerate(TREES.items(), 5):
        found = branches(cluster(study, by))
        verdict = "the paper's branches" if found == printed else f"the paper has {printed}"
        parts.append(f"Figure {number}. The {by} tree: {verdict}\n{found}")
    stacked = pd.concat([tables[name].reset_index(drop=True) for name in (2, 3, 4, 5)])
    gaps = [
        f"{name} {(stacked[name] - stacked[f'{name}_paper']).abs().max():.3f}"
        for name in ("mean", "sd", "correlation", "euclidean")
    ]
    parts.append(f"Largest gaps to the paper: {', '.join(gaps)}\nTables and figures are in {out}")
    return "\n".join(["\n\n".join(parts), *remarks])
