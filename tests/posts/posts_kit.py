"""Small sites, written on the spot."""

import warnings

from reco_helpers import load_catalog


def post(body="Du texte.", **settings):
    lines = "".join(f"{name}: {value}\n" for name, value in {"title": "Titre", **settings}.items())
    return f"---\n{lines}---\n{body}\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def load(root, files, folder="."):
    with warnings.catch_warnings(action="ignore"):
        return load_catalog(write(root, files) / folder)
