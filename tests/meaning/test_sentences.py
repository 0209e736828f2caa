"""Real sentence models, which are downloaded once."""

import json
import sys

import pytest
from huggingface_hub import snapshot_download
from sites import page, save
from support import EXAMPLE, command, missing

import hiersum
from hiersum.meaning import embedder

ONNX, SAFETENSORS = "Xenova/all-MiniLM-L6-v2", "sentence-transformers/all-MiniLM-L6-v2"


def model(name):
    try:
        return embedder(name)
    except hiersum.HiersumError as error:
        return missing(str(error))


def test_both_forms_of_one_model_agree():
    texts = ["A hot soup", "Broth warms you in winter.", "Taxes " * 999, " "]
    ours, theirs = model(SAFETENSORS)(texts), model(ONNX)(texts)
    assert (ours * theirs).sum(axis=1) == pytest.approx([1, 1, 1, 0], abs=0.06)
    assert ours[0] @ ours[1] > ours[0] @ ours[2]


def test_a_workspace_takes_a_model_from_a_folder_and_gives_it_up_again(tmp_path, monkeypatch):
    model(ONNX)
    (tmp_path / "model").symlink_to(snapshot_download(ONNX, allow_patterns="tokenizer.json"))
    pages = {
        "leak.html": page("Leaks", "Water drips from the tap until its washer is replaced."),
        "tax.html": page("Taxes", "The return for the year is due at the end of April."),
    }
    folder, question = tmp_path / "workspace", "fixing a broken faucet"
    monkeypatch.chdir(tmp_path)
    hiersum.run(save(pages, tmp_path / "site"), folder, embeddings="model")
    monkeypatch.chdir(folder)
    first = hiersum.search(folder, question)[0]
    assert first.title == "Leaks"
    command("build", folder, "--embeddings", "")
    assert "embeddings" not in (folder / "hiersum.toml").read_text()
    assert first not in hiersum.search(folder, question)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "it has none of onnx/"),
        ({"model.safetensors": "", "config.json": json.dumps({"model_type": "t5"})}, "as ONNX"),
        ({"model.onnx": "half a download"}, "cannot be loaded"),
    ],
)
def test_a_folder_without_a_usable_model_is_refused(tmp_path, files, cause):
    with pytest.raises(hiersum.HiersumError, match=cause):
        hiersum.run(EXAMPLE, tmp_path / "workspace", embeddings=save(files, tmp_path))
    assert not (tmp_path / "workspace").exists()


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(hiersum.HiersumError, match=r'pip install "\.\[models\]"'):
        embedder("a/model")
