"""A character model against the same one in PyTorch: equal first weights, batches, clipping and Adam."""

import numpy as np
import torch

from benchmarks.table import Contender, compare, n_threads
from engine.language import RecurrentModel
from tests.engine.torch_twins import LanguageTwin

STEPS = 200
HELD_OUT = 20_000


def rows(data):
    text = (data / "text/tinyshakespeare.txt").read_text(encoding="utf-8")
    for threads in (1, 2):
        for size in (64, 128, 256):
            for cell in ("rnn", "irnn", "gru", "lstm"):
                yield from one_model(text, cell, size, threads)


def one_model(text, cell, size, threads):
    """The time is that of 50 steps of 32 × 32 characters, and the loss is after four of those."""
    torch.set_num_threads(threads)
    training, held_out = text[:-HELD_OUT], text[-HELD_OUT:]
    model = RecurrentModel(cell, unit="character", hidden_size=size, steps=10**6, n_jobs=threads)
    model.fit([training], callback=lambda progress: True)
    twin, numbers = (
        LanguageTwin(torch, model),
        {token: n for n, token in enumerate(model.vocabulary_)},
    )
    twin.step(0)

    def peer(_):
        for step in range(first := len(twin_steps), first + STEPS // 4):
            twin_steps.append(twin.step(step))

    def peer_loss(_):
        with torch.no_grad():
            loss, _ = twin.loss(np.array([0, *(numbers.get(c, 1) for c in held_out), 0])[:, None])
        return f"held-out loss {loss.item() / np.log(2):.3f} bits"

    def our_loss(_):
        assert model.trainer_.n_steps == len(twin_steps), model.history_.ending
        return f"held-out loss {np.log2(model.perplexity([held_out])):.3f} bits"

    twin_steps = [None]
    ours = Contender("Lexiscope", lambda _: model.resume(STEPS // 4), our_loss)
    job = f"{cell.upper()}, {size} units, {n_threads(threads)}"
    return compare(job, [ours], [Contender("PyTorch", peer, peer_loss)], 4)
