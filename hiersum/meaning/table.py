"""The built-in vectors: a text is the mean of its tokens' rows in WordLlama's static table."""

from collections.abc import Sequence
from importlib.metadata import distribution
from itertools import chain

import numpy as np
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from hiersum.vectors import Floats, unit

# WordLlama's own loader misses the tokenizer in its wheel, and turns to the network.
TOKENIZER = "wordllama/tokenizers/l2_supercat_tokenizer_config.json"
WEIGHTS = "wordllama/weights/l2_supercat_256.safetensors"


class Table:
    def __init__(self) -> None:
        path = distribution("wordllama").locate_file
        self.tokenizer = Tokenizer.from_file(str(path(TOKENIZER))).compile()
        self.rows = load_file(str(path(WEIGHTS)))["embedding.weight"]

    def __call__(self, texts: Sequence[str]) -> Floats:
        tokens = [self.tokenizer.encode(text, add_special_tokens=False).ids for text in texts]
        used, columns = np.unique(np.fromiter(chain(*tokens), np.int32), return_inverse=True)
        cells = np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, tokens)])
        counts = csr_array(cells, shape=(len(texts), len(used)))
        return unit(counts @ self.rows[used].astype(np.float32))

    def knows(self, language: str) -> bool:
        return language == "en"
