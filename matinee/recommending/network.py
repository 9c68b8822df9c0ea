"""The ranker: a softmax over each viewer's candidates.

A score is linear in the features, with weights that bend with the viewer's context, plus one small hidden layer.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

HIDDEN_UNITS = 24
_BATCH, _EPOCHS, _FEWEST_STEPS, _MOST_STEPS = 128, 8, 200, 800
_LEARNING_RATE = 0.03
# Penalties on the sum of all lists' losses, so that they count for less in a larger log.
_STRAIGHT_PENALTY, _BEND_PENALTY, _HIDDEN_PENALTY, _LUCK_PENALTY = 5.0, 300.0, 3.0, 20.0


@dataclass(frozen=True)
class Examples:
    """For each list, a few candidates: those that the viewer went on to, and a draw of the others."""

    pairs: np.ndarray
    """Lists by features by candidates."""
    context: np.ndarray
    gains: np.ndarray
    """What a hit on the candidate is worth to the list's NDCG; 0 for a miss."""
    offsets: np.ndarray
    """The log of how many candidates each stands for."""
    occasions: np.ndarray
    """A code for the candidate's title in the list's period."""

    @classmethod
    def join(cls, parts: list["Examples"]) -> "Examples":
        return cls(*(np.concatenate(arrays) for arrays in zip(*(vars(part).values() for part in parts), strict=True)))


@dataclass(frozen=True)
class Network:
    """The last row of `linear` and of `context_to_hidden` is for a constant 1."""

    linear: np.ndarray
    pairs_to_hidden: np.ndarray
    context_to_hidden: np.ndarray
    hidden_to_score: np.ndarray

    def scores(self, pairs: np.ndarray, context: np.ndarray) -> np.ndarray:
        """`pairs` is features by lists by candidates."""
        return self._forward(pairs, _with_one(context))[0]

    def _forward(self, pairs: np.ndarray, context: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        features, lists, width = pairs.shape
        hidden = (self.pairs_to_hidden.T @ pairs.reshape(features, -1)).reshape(-1, lists, width)
        hidden += (context @ self.context_to_hidden).T[:, :, None]
        np.maximum(hidden, 0, out=hidden)
        straight = (context @ self.linear)[:, None, :] @ pairs.transpose(1, 0, 2)
        return straight[:, 0] + np.tensordot(self.hidden_to_score, hidden, 1), hidden

    def gradients(
        self, pairs: np.ndarray, context: np.ndarray, gains: np.ndarray, offsets: np.ndarray
    ) -> list[np.ndarray]:
        """Of the mean over lists of the cross-entropy, weighted by `gains`: by each weight, then by `offsets`."""
        scores, hidden = self._forward(pairs, context)
        odds = np.exp(scores + offsets - (scores + offsets).max(axis=1, keepdims=True))
        error = (odds * (gains.sum(axis=1) / odds.sum(axis=1))[:, None] - gains) / len(gains)
        through = (hidden > 0) * error
        return [
            context.T @ (pairs.transpose(1, 0, 2) @ error[:, :, None])[:, :, 0],
            pairs.reshape(len(pairs), -1) @ through.reshape(len(through), -1).T * self.hidden_to_score,
            context.T @ through.sum(axis=2).T * self.hidden_to_score,
            hidden.reshape(len(hidden), -1) @ error.ravel(),
            error,
        ]


def train(examples: Examples, seed: int) -> Network:
    """By Adam, on standardised features. The network that comes back takes them as they are."""
    rng, lists = np.random.default_rng(seed), len(examples.gains)
    some = examples.pairs[:: 1 + lists // 2000]
    mean, spread = some.mean(axis=(0, 2)), _spread(some.std(axis=(0, 2), dtype=float))
    context_mean, context_spread = examples.context.mean(axis=0), _spread(examples.context.std(axis=0, dtype=float))
    context = _with_one((examples.context - context_mean) / context_spread)

    features, facts = len(mean), context.shape[1]
    network = Network(
        np.zeros((facts, features), np.float32),
        rng.standard_normal((features, HIDDEN_UNITS), np.float32) / np.float32(features**0.5),
        rng.standard_normal((facts, HIDDEN_UNITS), np.float32) * np.float32(0.3),
        np.zeros(HIDDEN_UNITS, np.float32),
    )
    linear_penalty = np.append(np.full(facts - 1, _BEND_PENALTY), _STRAIGHT_PENALTY).astype(np.float32)[:, None]
    penalties = [linear_penalty, *np.array([[_HIDDEN_PENALTY]] * 3 + [[_LUCK_PENALTY]], np.float32)]
    # A surprise hit is one event, however many lists it is in. A weight for each title's luck in each period takes it
    # up and is then thrown away; otherwise every title that looks as the hit once did is offered to everyone.
    occasions, distinct = pd.factorize(examples.occasions.ravel())
    occasions, luck = occasions.reshape(lists, -1), np.zeros(len(distinct), np.float32)
    weights = [*vars(network).values(), luck]
    drifts, squares = [np.zeros_like(one) for one in weights], [np.zeros_like(one) for one in weights]
    steps = int(np.clip(_EPOCHS * lists // _BATCH, _FEWEST_STEPS, _MOST_STEPS))
    for step, batch in enumerate(rng.integers(lists, size=(steps, _BATCH)), 1):
        batch_pairs = np.subtract(examples.pairs[batch].transpose(1, 0, 2), mean[:, None, None], order="C")
        batch_pairs *= 1 / spread[:, None, None]
        offsets = examples.offsets[batch] + luck[occasions[batch]]
        gradients = network.gradients(batch_pairs, context[batch], examples.gains[batch], offsets)
        gradients[-1] = np.bincount(occasions[batch].ravel(), gradients[-1].ravel(), len(luck)).astype(np.float32)
        rate = _LEARNING_RATE * (1 - step / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for weight, gradient, penalty, drift, square in zip(
            weights, gradients, penalties, drifts, squares, strict=True
        ):
            gradient += penalty / lists * weight
            drift += 0.1 * (gradient - drift)
            square += 0.01 * (gradient**2 - square)
            weight -= rate * drift / (np.sqrt(square) + 1e-8)

    unscale = np.eye(facts, dtype=np.float32)
    unscale[:-1, :-1] /= context_spread
    unscale[-1, :-1] = -context_mean / context_spread
    to_hidden = unscale @ network.context_to_hidden
    to_hidden[-1] -= mean / spread @ network.pairs_to_hidden
    return Network(
        unscale @ network.linear / spread, network.pairs_to_hidden / spread[:, None], to_hidden, network.hidden_to_score
    )


def _spread(deviation: np.ndarray) -> np.ndarray:
    """A feature that never varied in training is ignored, should it vary later."""
    return np.where(deviation > 1e-4, deviation, np.inf).astype(np.float32)


def _with_one(context: np.ndarray) -> np.ndarray:
    return np.pad(context, ((0, 0), (0, 1)), constant_values=1)
