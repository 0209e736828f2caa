"""BERT's encoder (Devlin et al., 2019), which most small sentence models are, for one text."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file


class Bert:
    def __init__(self, weights: Path, config: Mapping[str, Any]) -> None:
        if config.get("model_type") != "bert":
            raise ValueError("it is no BERT, so it must come as ONNX")
        self.config, self.weights = config, load_file(weights)

    def __call__(self, ids: np.ndarray) -> np.ndarray:
        rows = {"word": ids, "position": np.arange(len(ids)), "token_type": ids * 0}
        parts = [self.weights[f"embeddings.{of}_embeddings.weight"][rows[of]] for of in rows]
        states = self._normed("embeddings", np.array(parts, np.float32).sum(axis=0))
        for number in range(self.config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            heard = self._attention(f"{layer}.attention.self", states)
            states = self._output(f"{layer}.attention.output", heard, states)
            wide = _gelu(self._linear(f"{layer}.intermediate.dense", states))
            states = self._output(f"{layer}.output", wide, states)
        return states

    def _attention(self, name: str, states: np.ndarray) -> Any:
        shape = len(states), self.config["num_attention_heads"], -1
        queries, keys, values = (
            self._linear(f"{name}.{part}", states).reshape(shape).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = queries @ keys.mT / keys.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed = shares @ values / shares.sum(axis=-1, keepdims=True)
        return mixed.swapaxes(0, 1).reshape(states.shape)

    def _output(self, name: str, inner: np.ndarray, residual: np.ndarray) -> np.ndarray:
        return self._normed(name, self._linear(f"{name}.dense", inner) + residual)

    def _linear(self, name: str, states: np.ndarray) -> Any:
        return states @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _normed(self, name: str, states: np.ndarray) -> np.ndarray:
        spread = np.sqrt(states.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        standard = (states - states.mean(axis=1, keepdims=True)) / spread
        gain, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return np.asarray(standard * gain + bias)


def _gelu(x: np.ndarray) -> Any:
    """In the approximation of Hendrycks and Gimpel (2016), several times as quick as by erf."""
    return x / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * x * (1 + 0.044715 * x * x)))
