"""Trains DistReg, DistNet and their supervised twins, and prints the paper's table.

Posts that name their gold sentences are the labelled set. The distant models never see them.
"""

from collections.abc import Callable

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from scipy.special import expit
from torch import nn

from quoth.kinds.headline import baselines
from quoth.kinds.headline.distant import Sequences, tagged_ngrams
from quoth.kinds.headline.labels import distant_labels, fit_ngrams
from quoth.kinds.headline.posts import Posts
from quoth.kinds.headline.strategies import STRATEGIES, preference
from quoth.models import DATA
from quoth.models.runtime import Model
from quoth.signals.centrality import lexrank
from training.data import arguments, records
from training.headline_posts import Record, Titled, may_ship, save_ngrams

LONG_POST = 10  # sentences
NEGATIVES_PER_POSITIVE = 2.1  # as in the paper
LABELLED_POSTS = 2200  # about the paper's 12,000 sentences
FOLDS = 5
UNITS, EPOCHS, BATCH, RATE, DROPOUT = 128, 4, 64, 3e-3, 0.3


class Network(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.lstm, self.dropout = nn.LSTM(width, UNITS), nn.Dropout(DROPOUT)
        self.classify = nn.Linear(UNITS, 2)

    def forward(self, words: np.ndarray, lengths: np.ndarray) -> torch.Tensor:
        states, _ = self.lstm(torch.from_numpy(words))
        return self.classify(self.dropout(states[lengths - 1, np.arange(len(lengths))]))


def fit_network(sequences: Sequences, sentences: np.ndarray, labels: np.ndarray) -> bytes:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    shuffler = np.random.default_rng(0)
    network = Network(sequences.padded(sentences[:1]).shape[2])
    optimizer = torch.optim.Adam(network.parameters(), RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, EPOCHS)
    for _ in range(EPOCHS):
        batches = sequences.batches(shuffler.permutation(sentences), BATCH)
        for batch in (batches[number] for number in shuffler.permutation(len(batches))):
            guesses = network(sequences.padded(batch), sequences.lengths[batch])
            optimizer.zero_grad()
            nn.functional.cross_entropy(guesses, torch.from_numpy(labels[batch]).long()).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimizer.step()
        schedule.step()
    model, batch = export(network), sentences[:BATCH]
    expected = network.eval()(sequences.padded(batch), sequences.lengths[batch]).softmax(1)[:, 1]
    exported = sequences.confidence(Model(model), batch)[batch]
    np.testing.assert_allclose(exported, expected.detach(), atol=0.01)
    return model


def export(network: Network) -> bytes:
    """Weights are stored at half precision."""
    state = {name: tensor.numpy() for name, tensor in network.state_dict().items()}

    def gates(name: str) -> np.ndarray:
        entry, forget, cell, output = np.split(state[f"lstm.{name}_l0"], 4)
        return np.concatenate([entry, output, forget, cell])[None]  # the order that ONNX has

    weights = {
        "W": gates("weight_ih"),
        "R": gates("weight_hh"),
        "B": np.hstack([gates("bias_ih"), gates("bias_hh")]),
        "classes": state["classify.weight"],
        "bias": state["classify.bias"],
    }
    real, whole = onnx.TensorProto.FLOAT, onnx.TensorProto.INT32
    nodes = [
        *(helper.make_node("Cast", [f"half_{name}"], [name], to=real) for name in weights),
        helper.make_node("LSTM", ["words", *"WRB", "lengths"], ["", "last"], hidden_size=UNITS),
        helper.make_node("Flatten", ["last"], ["state"], axis=2),
        helper.make_node("Gemm", ["state", "classes", "bias"], ["logits"], transB=1),
        helper.make_node("Softmax", ["logits"], ["chances"]),
    ]
    describe = helper.make_tensor_value_info
    graph = helper.make_graph(
        nodes,
        "headline",
        [describe("words", real, [None] * 3), describe("lengths", whole, [None])],
        [describe("chances", real, [None, 2])],
        [numpy_helper.from_array(w.astype(np.float16), f"half_{n}") for n, w in weights.items()],
    )
    opsets = [helper.make_opsetid("", 15)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()


def distant_examples(unlabelled: list[Record]) -> tuple[Posts, np.ndarray]:
    """Every one-sentence post, and enough long posts; and which sentences are the positives."""
    everything = Titled(unlabelled)
    whole, in_long_post = distant_labels(everything, LONG_POST)
    is_wanted = in_long_post & (np.cumsum(in_long_post) <= NEGATIVES_PER_POSITIVE * whole.sum())
    posts = Titled([everything.records[i] for i in np.unique(everything.post[whole | is_wanted])])
    return posts, distant_labels(posts, LONG_POST)[0]


def cross_validated(posts: Posts, score: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """`score` fits on the sentences that it is given, and scores all."""
    scores, fold = np.zeros(len(posts)), posts.post % FOLDS
    for held_out in range(FOLDS):
        scores[fold == held_out] = score(np.flatnonzero(fold != held_out))[fold == held_out]
    return scores


def main() -> None:
    found = list(filter(may_ship, records(arguments(__doc__).parse_args().data, "question_titles")))
    found = [found[number] for number in np.random.default_rng(0).permutation(len(found))]
    posts = Titled([record for record in found if "gold_sentences" in record][:LABELLED_POSTS])
    distant, is_whole = distant_examples([r for r in found if "gold_sentences" not in r])
    print(f"Distant: {is_whole.sum():,} positives and {(~is_whole).sum():,} negatives")
    print(f"Labelled: {len(posts):,} sentences of {len(posts.records):,} posts")
    gold, rows, sequences = posts.is_gold(), tagged_ngrams(posts), Sequences(posts)
    every = np.arange(len(posts))

    def report(name: str, scores: np.ndarray) -> None:
        chosen = (posts.best(preference(strategy, posts, scores)) for strategy in STRATEGIES)
        print(f"| {name} |", *(f"{100 * gold[best].mean():.1f} |" for best in chosen), flush=True)

    def supreg(fitted: np.ndarray) -> np.ndarray:
        return expit(fit_ngrams(rows.matrix[fitted], gold[fitted]).log_odds(rows))

    def supnet(fitted: np.ndarray) -> np.ndarray:
        return sequences.confidence(Model(fit_network(sequences, fitted, gold)), every)

    distnet = fit_network(Sequences(distant), np.arange(len(distant)), is_whole)
    distreg = fit_ngrams(tagged_ngrams(distant).matrix, is_whole)
    (DATA / "distnet.onnx").write_bytes(distnet)
    (DATA / "supnet.onnx").write_bytes(fit_network(sequences, every, gold))
    save_ngrams("distreg", distreg)
    save_ngrams("supreg", fit_ngrams(rows.matrix, gold))

    print("| Method | Greedy | Init | Q |\n|---|---|---|---|")
    report("DistNet", sequences.confidence(Model(distnet), every))
    report("DistReg", expit(distreg.log_odds(rows)))
    report("SupNet", cross_validated(posts, supnet))
    report("SupReg", cross_validated(posts, supreg))
    report("Lead", 1 / (1 + posts.place))
    alone = (Posts([posts.table.document_of(row)]) for row in posts.rows[posts.offsets[:-1]])
    report("LexRank", expit(np.concatenate([lexrank(post.table)[post.rows] for post in alone])))
    report("TfIdf", baselines.tfidf.score(posts))
    report("SimEmb", baselines.simemb.score(posts))


if __name__ == "__main__":
    main()
