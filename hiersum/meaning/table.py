"""The built-in vectors: a text is the mean of its tokens' rows in WordLlama's static table."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from itertools import chain, pairwise

import numpy as np
from safetensors.numpy import load_file
from tokenizers import CompiledTokenizer, Tokenizer

# WordLlama's own loader misses the tokenizer in its wheel, and turns to the network.
TOKENIZER = "wordllama/tokenizers/l2_supercat_tokenizer_config.json"
WEIGHTS = "wordllama/weights/l2_supercat_256.safetensors"


class Table:
    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        tokenizer, table = _loaded()
        tokens = [tokenizer.encode(text, add_special_tokens=False).ids for text in texts]
        used, places = np.unique(np.fromiter(chain(*tokens), np.int32), return_inverse=True)
        rows = table[used].astype(np.float32)  # Sums of half floats are slow.
        sums = np.zeros((len(texts), table.shape[1]), np.float32)
        for row, (start, end) in enumerate(pairwise(np.cumsum([0, *map(len, tokens)]).tolist())):
            sums[row] = rows[places[start:end]].sum(axis=0)
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9))

    def knows(self, language: str) -> bool:
        return language == "en"


@cache
def _loaded() -> tuple[CompiledTokenizer, np.ndarray]:
    path = distribution("wordllama").locate_file
    tokenizer = Tokenizer.from_file(str(path(TOKENIZER))).compile()
    return tokenizer, load_file(str(path(WEIGHTS)))["embedding.weight"]
