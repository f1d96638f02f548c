"""Concept mining: a sentence matters if the things it names are related to all the others."""

from collections.abc import Sequence

import numpy as np

from quoth.background import Background, link, relatedness


def concept_importance(background: Background, sentences: Sequence[str]) -> np.ndarray:
    """For each sentence, the mean over its concepts of their relatedness to the other concepts."""
    named = [[mention.entity for mention in found] for found in link(background, sentences)]
    concepts = list(dict.fromkeys(entity for entities in named for entity in entities))
    if len(concepts) < 2:
        return np.zeros(len(sentences))
    related = relatedness(background, concepts)
    means = (related.sum(1) - related.diagonal()) / (len(concepts) - 1)
    importance = dict(zip(concepts, means.tolist(), strict=True))
    return np.array([sum(map(importance.__getitem__, own)) / max(len(own), 1) for own in named])
