"""Trees grown on resamples of a table: as many rows, drawn at random and put back (bootstrap)."""

from collections.abc import Hashable
from dataclasses import replace
from math import ceil, nan
from typing import NamedTuple

import numpy as np
import pandas as pd

from id3.concurrency import Progress, quietly
from id3.engine.builder import Grower
from id3.engine.tree import Tree
from id3.frames import Floats, Ints
from id3.settings import Settings

from .copies import first_of_group
from .ranking import Ranking
from .splitting import SEED

TREES, EXAMPLES = 50, 6
MOST_ROWS = 50_000  # of a longer table, only about so many take part


class Marks(NamedTuple):
    """On the rows that were not drawn (out of bag). The AUC is for two classes."""

    accuracy: float = nan
    auc: float = nan


class Resampled(NamedTuple):
    use: pd.DataFrame  # for each column, the share of trees that have it `asked`, and `first`
    examples: list[Tree]
    alone: Marks  # a tree's, on average
    together: Marks  # their vote's


def resample(like: Tree, progress: Progress = quietly, random_columns: bool = False) -> Resampled:
    """Trees with this one's settings. Rows that belong together are drawn together."""
    data, random, classes = like.data, np.random.default_rng(SEED), len(like.classes)
    pool, groups, settings = _pool(like)
    asked, first = np.zeros((2, len(like.features)))
    votes, chances = np.zeros((len(pool), classes), np.int16), np.zeros(len(pool))
    examples, alone = dict[Hashable, Tree](), []
    for number in range(TREES):
        progress(number / TREES)
        count = groups.max() + 1
        times = np.bincount(random.integers(count, size=count), minlength=count)[groups]
        seed = int(random.integers(1, 2**30))
        source = data.for_a_forest(seed) if random_columns else data
        rows = random.permutation(pool.repeat(times))[: len(data)]  # the engine takes no more
        tree = Grower.on_rows(source, np.sort(rows)).grow(settings)
        asked += np.isin(like.features, tree.asked)
        first += [name == tree.nodes[0].column for name in like.features]
        root = tree.nodes[0]
        examples.setdefault((root.column, *(child.column for child in root.children)), tree)
        if classes and (unseen := np.flatnonzero(times == 0)).size:
            at = tree.apply(pool[unseen])
            answers = tree.predictions[at]
            chance = tree.estimates[at, 1] if classes == 2 else np.zeros(len(at))
            votes[unseen, answers] += 1
            chances[unseen] += chance
            alone.append(_marks(data.labels[pool[unseen]], answers, chance))

    use = pd.DataFrame({"asked": asked, "first": first}, like.features) / TREES
    # One for each first question, before any that differ only below it.
    varied = {tree.nodes[0].column: tree for tree in examples.values()}
    commonest = [varied[name] for name in use["first"].nlargest(EXAMPLES).index if name in varied]
    shown = list(dict.fromkeys([*commonest, *examples.values()]))[:EXAMPLES]
    if not alone:
        return Resampled(use, shown, Marks(), Marks())
    voted, voters = votes.any(axis=1), votes.sum(axis=1)
    together = _marks(
        data.labels[pool[voted]], votes[voted].argmax(axis=1), chances[voted] / voters[voted]
    )
    return Resampled(use, shown, Marks(*pd.DataFrame(alone).mean()), together)


def _pool(like: Tree) -> tuple[Ints, Ints, Settings]:
    """The rows to draw from, their groups, and settings that suit so many."""
    groups, settings = pd.factorize(first_of_group(like.data))[0], like.settings
    every = ceil(len(groups) / MOST_ROWS)
    pool = np.flatnonzero(
        np.random.default_rng(SEED).permutation(groups.max() + 1)[groups] % every == 0
    )
    settings = replace(
        settings,
        min_rows=ceil(settings.min_rows / every),
        min_branch_rows=ceil(settings.min_branch_rows / every),
    )
    return pool, pd.factorize(groups[pool])[0], settings


def _marks(labels: Ints, answers: Ints, chances: Floats) -> Marks:
    ranking = Ranking(chances, np.ones_like(labels), (labels == 1).astype(int))
    return Marks(float((labels == answers).mean()), ranking.auc)
