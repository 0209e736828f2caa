"""A sentence model, from a folder or the Hugging Face Hub, laid out as sentence-transformers does.

That library would bring PyTorch, seconds of start-up for each query, and an older `tokenizers` than
ours. So ONNX weights are run by onnxruntime, and those that only come as safetensors by `bert`.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer, Truncation

from hiersum.errors import HiersumError
from hiersum.meaning.bert import Bert
from hiersum.vectors import Floats, unit

WEIGHTS = "onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx", "model.safetensors"
"""The quickest first."""
SETTINGS = "tokenizer.json", "config.json", "1_Pooling/config.json"
MAX_TOKENS = 256
"""The rest of a text is not read. More, and time grows by the square; fewer cuts a passage."""


class SentenceModel:
    def __init__(self, name: str) -> None:
        if not (find_spec("huggingface_hub") and find_spec("onnxruntime")):
            raise HiersumError(
                '`embeddings` needs an extra; install it with: pip install ".[models]"'
            )
        try:
            folder = Path(name) if Path(name).is_dir() else _download(name)
            self.encode = _encoder(folder)
            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            tokenizer.truncation, tokenizer.padding = Truncation(max_length=MAX_TOKENS), None
            self.tokenizer = tokenizer.compile()
            pooling = _settings(folder / "1_Pooling/config.json")
            self.pooled = slice(1 if pooling.get("pooling_mode_cls_token") else None)
            self.size = len(self._vector("a"))
        except Exception as error:  # These libraries share no narrower class.
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise HiersumError(
                f"The sentence model '{name}' cannot be loaded: {cause}; "
                "give `embeddings` a model's folder, or its name on the Hugging Face Hub."
            ) from error

    def __call__(self, texts: Sequence[str]) -> Floats:
        rows = np.zeros((len(texts), self.size), np.float32)
        for row, text in zip(rows, texts, strict=True):  # On a CPU, a batch only adds padding.
            if text.strip():
                row[:] = self._vector(text)
        return unit(rows)

    def _vector(self, text: str) -> Floats:
        states = self.encode(np.array(self.tokenizer.encode(text).ids, np.int64))
        mean: Floats = states[self.pooled].mean(axis=0)
        return mean

    def knows(self, language: str) -> bool:
        return True  # The user chose it for this site.


def _download(name: str) -> Path:
    """Only once: a query must work offline, and by the weights that made the index."""
    from huggingface_hub import list_repo_files, snapshot_download

    with suppress(FileNotFoundError):
        folder = Path(snapshot_download(name, allow_patterns=[*SETTINGS], local_files_only=True))
        if (folder / SETTINGS[0]).exists() and any((folder / file).exists() for file in WEIGHTS):
            return folder
    offered = list_repo_files(name)
    weights = [file for file in WEIGHTS if file in offered][:1]
    return Path(snapshot_download(name, allow_patterns=[*SETTINGS, *weights]))


def _encoder(folder: Path) -> Callable[[np.ndarray], Floats]:
    """From a text's token ids to a row for each token."""
    if not (weights := next(filter(Path.exists, map(folder.joinpath, WEIGHTS)), None)):
        raise ValueError(f"it has none of {', '.join(WEIGHTS)}")
    if weights.suffix == ".safetensors":
        return Bert(weights, _settings(folder / "config.json"))
    from onnxruntime import InferenceSession, SessionOptions

    options = SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def encode(ids: np.ndarray) -> Any:
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return session.run(None, {i.name: inputs[i.name][None] for i in session.get_inputs()})[0][0]

    return encode


def _settings(file: Path) -> dict[str, Any]:
    return dict(json.loads(file.read_bytes())) if file.exists() else {}
