import json
import os
import pickle
import shutil
import sys

import numpy as np
import pytest
from embedding_kit import output_of, start_python, tiny_model, write_json

from reco_helpers.embeddings import EmbeddingError, LocalEmbedder


@pytest.fixture
def folder(tmp_path):
    return tiny_model(tmp_path / "tiny")


def test_constructing_touches_nothing(cache_dir):
    assert not LocalEmbedder().is_downloaded() and not LocalEmbedder("some/model").is_downloaded()
    assert not cache_dir.exists()


def test_the_default_model_gives_the_vectors_of_sentence_transformers(real_model):
    vectors = real_model(["Un chat dort sur le canapé.", " Deploying  a web API\n"])
    # The first numbers that sentence-transformers 6.3 gives, in float32.
    known = [[0.037985, 0.105632, 0.004478, -0.005957], [0.016425, -0.065508, 0.017441, 0.024645]]
    np.testing.assert_allclose(vectors[:, :4], known, atol=2e-5)


def test_a_copied_folder_needs_no_hub(real_model, tmp_path):
    shutil.copytree(real_model.folder, tmp_path / "models" / real_model.folder.name, symlinks=True)
    assert not any(path.is_symlink() for path in tmp_path.rglob("*"))
    code = """
import sys
from reco_helpers.embeddings import LocalEmbedder
shape = LocalEmbedder()(["Une phrase jamais vue"]).shape
print(shape, {"huggingface_hub", "torch", "openai"} & set(sys.modules))
"""
    process = start_python(code, RECO_CACHE_DIR=str(tmp_path), HF_HUB_OFFLINE="1")
    assert output_of(process) == "(1, 384) set()"
    shutil.rmtree(tmp_path / "models")


def test_a_vector_doesnt_depend_on_its_neighbours(folder):
    texts = ["un", "un deux trois quatre", "cinq deux", "trois", "deux un un"] * 3
    embedder = LocalEmbedder(folder)
    alone = np.concatenate([embedder.embed_some([text]) for text in texts])
    np.testing.assert_allclose(embedder.embed_some(texts), alone, atol=1e-4)
    assert len(np.unique(alone, axis=0)) == 5


def test_a_folder_is_known_by_its_content(folder, tmp_path):
    embedder = LocalEmbedder(str(folder))
    assert LocalEmbedder(shutil.copytree(folder, tmp_path / "copy")).identity == embedder.identity
    before = embedder(["un deux"])
    tiny_model(folder, seed=1)
    retrained = embedder(["un deux"])
    write_json(folder / "1_Pooling/config.json", {"pooling_mode": "cls", "include_prompt": True})
    assert not np.allclose(before, retrained) and not np.allclose(retrained, embedder(["un deux"]))


def test_lower_casing_follows_the_models_files(folder):
    assert not np.allclose(*LocalEmbedder(folder)(["UN", "un"]))
    write_json(folder / "sentence_bert_config.json", {"do_lower_case": True})
    assert np.allclose(*LocalEmbedder(folder)(["UN", "un"]))


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", {"model_type": "mpnet"}, "architecture 'mpnet'"),
        ("config.json", {"model_type": "bert", "hidden_act": "silu"}, "activation 'silu'"),
        ("modules.json", [{"type": "st.models.Dense"}], "module 'Dense'"),
        ("1_Pooling/config.json", {"pooling_mode_max_tokens": True}, "pooling 'max_tokens'"),
        ("1_Pooling/config.json", {"pooling_mode": ["cls", "mean"]}, "pooling 'cls.mean'"),
        (
            "config_sentence_transformers.json",
            {"prompts": {"q": "query: "}, "default_prompt_name": "q"},
            "default prompt 'query: '",
        ),
        ("config_sentence_transformers.json", {"prompts": {"query": "q: "}}, "query prompt 'q: '"),
        ("config_sentence_transformers.json", {"prompts": {"document": "d"}}, "document prompt"),
        ("config_sentence_transformers.json", {"truncate_dim": 4}, "truncate_dim 4"),
        ("tokenizer.json", {}, "tokenizer.json is damaged"),
        ("model.safetensors", {}, "model.safetensors is damaged"),
        ("model.safetensors", None, "no model.safetensors"),
    ],
)
def test_an_unfit_model_is_refused_by_name(folder, file, content, message):
    (folder / file).unlink() if content is None else write_json(folder / file, content)
    with pytest.raises(EmbeddingError, match=message):
        LocalEmbedder(folder)(["un"])
    assert not LocalEmbedder(folder).is_downloaded()


def test_an_interrupted_conversion_leaves_no_model(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    embedder = LocalEmbedder(folder)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("reco_helpers.embeddings.local.settings.Settings.save", interrupt)
        embedder.download()
    assert not embedder.folder.exists()
    assert embedder(["un"]).shape == (1, 8)


def test_two_processes_convert_at_once(folder):
    code = f"from reco_helpers.embeddings import *; print(LocalEmbedder({str(folder)!r})(['un']))"
    first, second = map(output_of, [start_python(code), start_python(code)])
    assert first == second


def forget_checksums(model):
    settings = json.loads((model / "settings.json").read_text())
    del settings["checksums"]
    write_json(model / "settings.json", settings)


def test_a_folder_that_the_first_release_converted_is_converted_again(folder):
    model = LocalEmbedder(folder).download()
    forget_checksums(model)
    (model / "model.bin").write_bytes(b"damaged")
    assert LocalEmbedder(folder)(["un"]).shape == (1, 8)


def test_the_first_releases_default_model_is_usable_and_checked(real_model, cache_dir, monkeypatch):
    original = real_model.folder
    monkeypatch.setenv("RECO_CACHE_DIR", str(cache_dir))
    shutil.copytree(original, real_model.folder)
    forget_checksums(real_model.folder)
    real_model.verify()
    with (real_model.folder / "model.bin").open("r+b") as file:
        file.seek(100_000_000)
        file.write(b"damage")
    with pytest.raises(EmbeddingError, match="model.bin is damaged.*reco-course --download"):
        real_model(["Une phrase jamais vue"])
    shutil.copy(original / "model.bin", real_model.folder)
    (real_model.folder / "config.json").write_text("{")
    with pytest.raises(EmbeddingError, match="config.json is damaged"):
        real_model.verify()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system doesn't fork")
def test_a_forked_worker_embeds_and_exits(folder):
    code = f"""
import os, signal, sys, warnings
from reco_helpers.embeddings import LocalEmbedder
warnings.simplefilter("ignore")
embedder = LocalEmbedder({str(folder)!r})
before = embedder.embed_some(["un deux", "trois"])
if not os.fork():
    signal.alarm(60)
    sys.exit(int(abs(embedder(["un deux", "trois"]) - before).max() > 1e-5))
print(os.wait()[1], embedder(["cinq"]).shape)
"""
    assert output_of(start_python(code)) == "0 (1, 8)"


def test_a_missing_windows_runtime_is_named(folder, monkeypatch):
    embedder = LocalEmbedder(folder)
    embedder.download()
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    with monkeypatch.context() as patch, pytest.raises(EmbeddingError, match=r"Visual C\+\+"):
        patch.setattr(sys, "platform", "win32")
        embedder.embed_some(["un"])


def test_a_used_embedder_pickles(folder):
    embedder = LocalEmbedder(folder, precision="int8")
    vectors = embedder.embed_some(["un"])
    assert (pickle.loads(pickle.dumps(embedder))(["un"]) == vectors).all()


def test_int8_is_close_to_float32_but_never_mixed_with_it(real_model):
    texts = ["Un chat dort sur le canapé.", "Deploying a web API"]
    cosines = (real_model(texts) * LocalEmbedder(precision="int8")(texts)).sum(axis=1)
    assert ((cosines > 0.99) & (cosines < 0.99999)).all()
    with pytest.raises(ValueError, match="precision must be"):
        LocalEmbedder(precision="int4")


@pytest.mark.parametrize("model", ["", "./no/such/folder", "granite", None])
def test_a_model_is_a_hub_name_or_a_folder(model):
    with pytest.raises(ValueError, match="model must be"):
        LocalEmbedder(model)
