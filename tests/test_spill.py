import pickle
import random
from concurrent.futures import ThreadPoolExecutor

from hiersum.spill import Spill


def test_what_is_spilled_comes_back_in_any_order_and_in_other_processes():
    chance, spill, kept = random.Random(0), Spill(), []
    for _ in range(200):
        content = chance.randbytes(chance.choice([0, 1, 50, 20_000]))
        kept.append((content, spill.add(content)))
        content, spilled = chance.choice(kept)
        assert bytes(spilled) == content == pickle.loads(pickle.dumps(spilled))


def test_threads_may_read_at_once():
    spill, contents = Spill(), [bytes([number]) * 20_000 for number in range(50)]
    spilled = [spill.add(content) for content in contents]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(bytes, spilled * 40)) == contents * 40
