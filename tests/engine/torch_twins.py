"""The engine's networks in PyTorch, for the tests and the benchmarks."""

import numpy as np


def classifier_scores(torch, model, weights, feed, sparse=True):
    tables = [("word vectors", "words"), ("spelling vectors", "spellings")][: 1 + model.spelling]
    looked_up = [
        torch.nn.functional.embedding(feed[ids], weights[table], sparse=sparse)
        for table, ids in tables
    ]
    layer = torch.cat([each.flatten(1) for each in looked_up], 1)
    for depth in range(1, len(model.hidden) + 1):
        sums = torch.addmm(weights[f"hidden {depth}/b"], layer, weights[f"hidden {depth}/W"])
        layer = getattr(torch, model.activation)(sums)
    return torch.addmm(weights["output/b"], layer, weights["output/W"])


def classifier_loss(torch, model, weights, feed, sparse=True):
    scores, functions = classifier_scores(torch, model, weights, feed, sparse), torch.nn.functional
    if model.loss == "softmax":
        loss = functions.cross_entropy(scores, feed["tags"])
    elif model.loss == "logistic":
        right = feed["one-hot tags"].float()
        loss = functions.binary_cross_entropy_with_logits(scores, right, reduction="sum") / len(
            scores
        )
    else:
        own, ones = scores[feed["true rows"], feed["tags"]], torch.ones(len(feed["tags"]))
        rivals = (
            scores[feed["corrupt rows"], feed["tags"]],
            scores[feed["true rows"], feed["corrupt tags"]],
        )
        loss = sum(functions.margin_ranking_loss(own, rival, ones, margin=1) for rival in rivals)
    for name, matrix in weights.items():
        if name.endswith("/W") and (model.l1 or model.l2):
            loss = loss + model.l1 * matrix.abs().sum() + model.l2 * matrix.square().sum()
    return loss


def recurrent_twin(torch, cell, layers, **more):
    """`layers` has, for each layer, its input weights, recurrent weights and bias for each direction."""
    inputs, recurrent, _ = layers[0][0]
    more |= {"nonlinearity": "relu"} if cell == "irnn" else {}
    kind = getattr(torch.nn, cell.upper().replace("IRNN", "RNN"))
    twin = kind(len(inputs), len(recurrent), len(layers), bidirectional=len(layers[0]) > 1, **more)
    for depth, directions in enumerate(layers):
        for suffix, own in zip((f"l{depth}", f"l{depth}_reverse"), directions, strict=False):
            for name, value in zip(("weight_ih", "weight_hh", "bias_ih"), own, strict=True):
                getattr(twin, f"{name}_{suffix}").data = torch.tensor(in_torch_order(cell, value))
            getattr(twin, f"bias_hh_{suffix}").requires_grad_(False).zero_()
    return twin


def in_torch_order(cell, value):
    """PyTorch has the gates as rows, and an LSTM's output gate last."""
    blocks = np.split(value.T, 4) if cell == "lstm" else None
    return np.concatenate([blocks[gate] for gate in (0, 1, 3, 2)]) if blocks else value.T.copy()


class LanguageTwin:
    """A `RecurrentModel` from its first weights."""

    def __init__(self, torch, model):
        first = {path: node.value for path, node in model.session_.graph.variables.items()}
        names = "input weights", "recurrent weights", "bias"
        layers = [
            [[first[f"layer {depth + 1}/{name}"] for name in names]]
            for depth in range(model.layers)
        ]
        self.torch, self.model, self.layers = (
            torch,
            model,
            recurrent_twin(torch, model.cell, layers),
        )
        self.vectors, self.output, self.bias = (
            torch.tensor(first[path], requires_grad=True)
            for path in ("vectors", "output/W", "output/b")
        )
        self.weights = [
            self.vectors,
            self.output,
            self.bias,
            *(p for p in self.layers.parameters() if p.requires_grad),
        ]
        self.optimiser, self.state = (
            torch.optim.Adam(self.weights, model.trainer_.optimiser.rate, fused=True),
            None,
        )

    def loss(self, tokens, state=None):
        tokens, functions = self.torch.as_tensor(tokens).long(), self.torch.nn.functional
        outputs, state = self.layers(functions.embedding(tokens[:-1], self.vectors), state)
        scores = self.torch.addmm(self.bias, outputs.flatten(0, 1), self.output)
        return functions.cross_entropy(scores, tokens[1:].flatten()), state

    def step(self, step):
        self.optimiser.zero_grad()
        loss, state = self.loss(self.model.stretches(step), self.state)
        loss.backward()
        self.torch.nn.utils.clip_grad_norm_(self.weights, self.model.clip)
        self.optimiser.step()
        parts = [part.detach().clone() for part in (state if isinstance(state, tuple) else [state])]
        for part in parts:
            part[:, (step + 1) % self.model.batch_size] = 0
        self.state = tuple(parts) if parts[1:] else parts[0] * (self.model.cell != "irnn")
        return loss.item()
