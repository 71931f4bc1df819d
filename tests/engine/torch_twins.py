"""The engine's networks in PyTorch, for the tests and the benchmarks."""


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
