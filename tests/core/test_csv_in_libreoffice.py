"""The exported CSV, as a real spreadsheet reads it. docs/reference.md describes the same."""

import shutil
import subprocess

import numpy as np
import openpyxl
import pandas as pd
import pytest

from reco_helpers import Recommender, load_catalog

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
ARTICLES = {"001": "Été", "-12": "=1+1", "-1+2": "@SUM(A1)", "a4": "+33 1"}


def opened(folder, *options):
    """The articles' ids and titles in the sheet, and the kinds of all its cells."""
    catalog = load_catalog(pd.DataFrame(ARTICLES.items(), columns=["id", "title"]))
    Recommender(catalog, vectors=np.eye(4)).similar_for_all(3).to_csv(folder / "related.csv")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", *options, "--convert-to", "xlsx", "related.csv"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=200)
    rows = list(openpyxl.load_workbook(folder / "related.xlsx").active.iter_rows(min_row=2))
    return {row[2].value: row[3].value for row in rows}, {c.data_type for r in rows for c in r}


def test_no_cell_runs_and_ids_are_exact_once_imported_as_text(tmp_path):
    titles = ["Été", "'=1+1", "'@SUM(A1)", "'+33 1"]
    # The settings: commas, double quotes, UTF-8, from line 1; then columns 1 and 3 as text.
    cells, kinds = opened(tmp_path, "--infilter=CSV:44,34,76,1")
    assert cells == dict(zip([1, -12, "'-1+2", "a4"], titles, strict=True)) and "f" not in kinds
    cells, _ = opened(tmp_path, "--infilter=CSV:44,34,76,1,1/2/3/2")
    assert cells == dict(zip(["001", "-12", "'-1+2", "a4"], titles, strict=True))
