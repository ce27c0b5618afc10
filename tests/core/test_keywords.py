import numpy as np
import pytest
from core_kit import reco_of

from reco_helpers import load_catalog
from reco_helpers.signals.languages import languages_of
from reco_helpers.signals.words import terms
from reco_helpers.support.text import fold

FRENCH = ["Optimiser une requête", "La sécurité des données", "Créer son premier jeu"]
ENGLISH = ["Testing", "How to cook the rice", "Libraries for the GPU", "Don't panic"]
OTHERS = [
    "如何种植西红柿的方法",
    "西瓜",
    "हिन्दी की किताब",
    "दिन का हाल",
    "Как писать новые программы",
]


def found(titles, query):
    return reco_of(np.eye(len(titles)), title=titles).only("keywords").search(query).ids


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("l'Été", "ete"),
        ("jusqu’à l’œuvre", "OEUVRES"),
        ("re\u0301seaux de neurones", "réseau neurone"),
        ("APIs GPUs photos", "API gpu photo"),
        ("scikit-learn", "Scikit Learn"),
    ],
)
def test_spelling_makes_no_difference_to_keywords(one, other):
    assert terms(one) == terms(other) != []


def test_short_names_stay_apart():
    assert len({terms(name)[0] for name in ("C", "C++", "C#", "R")}) == 4


@pytest.mark.parametrize(
    ("titles", "query", "ids"),
    [
        *((FRENCH, query, ["a1"]) for query in ("optimisée", "optimisee", "optimisations")),
        (FRENCH, "donnee", ["a2"]),
        (FRENCH, "premières", ["a3"]),
        (FRENCH, "créée", ["a3"]),
        (["Mon chat", "Le chien"], "mon site", []),
        (["Le thé vert", "Semer le maïs"], "thé", ["a1"]),
        (["Le thé vert", "Semer le maïs"], "maïs", ["a2"]),
        ([*FRENCH, "Testing in Python"], "tests", ["a4"]),
        (["A programação não é uma arte", "O gato"], "programacao", ["a1"]),
        (["La tecnología de los coches", "El perro"], "tecnologia", ["a1"]),
        (["コーヒーの入れ方", "サーバーの設定"], "サーバー", ["a2"]),
        (ENGLISH, "tests", ["a1"]),
        (ENGLISH, "library", ["a3"]),
        (ENGLISH, "GPUs", ["a3"]),
        (ENGLISH, "how to swim", []),
        (ENGLISH, "can't", []),
        (["Testing", "Docker"], "tests", ["a1"]),
        ([*FRENCH, "How to write the tests"], "testing", ["a4"]),
        ([*FRENCH, "Intro to Rust"], "how to", []),
        ([*ENGLISH, "Optimiser une requête dans la base"], "optimisée", ["a5"]),
        (OTHERS, "西红柿", ["a1", "a2"]),
        (OTHERS, "红柿", ["a1"]),
        (OTHERS, "हिन्दी", ["a3"]),
        (OTHERS, "किताबें", ["a3"]),
        (["Как писать новые программы", "Это не тест"], "программа", ["a1"]),
        (["Cómo plantar los tomates en el jardín", "El perro"], "tomate", ["a1"]),
        (["Pythonで機械学習", "ガイド"], "python", ["a1"]),
    ],
)
def test_terms_suit_the_language(titles, query, ids):
    assert found(titles, query) == ids


def test_accents_make_no_difference_to_any_word_of_the_catalog():
    words = set(" ".join(load_catalog().texts()).split())
    bare = {word: terms(fold(word), "french") for word in words if "-" not in word}
    # Without its accent, "sûr" becomes the stop word "sur", and has no term.
    assert [word for word in bare if bare[word] not in ([], terms(word, "french"))] == []


def test_the_french_catalog_is_all_read_as_french():
    assert set(languages_of(load_catalog().texts())) == {"french"}
