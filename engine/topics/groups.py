"""How much each group of documents is about each topic."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from engine.errors import InputError
from engine.kernel import Array


@dataclass(frozen=True)
class GroupShares:
    """`means`, `low` and `high` have a row for each group and a column for each topic."""

    names: list[str]
    sizes: Array
    means: Array
    low: Array  # the 95% interval of the mean; 0 to 1 for a group of one
    high: Array


def shares_by_group(doc_topic: Array, groups: pd.Series, lengths: Array) -> GroupShares:
    """The mean share of each topic in each group of documents, with its 95% interval.

    Pass an LDA's `doc_topic_`, a column of its corpus's `metadata`, and the corpus's `lengths`.
    Each document counts once. Those with no word or no group are left out.
    The interval is Student's, and takes the documents to be independent.
    """
    for name, values in (("group labels", groups), ("lengths", lengths)):
        if len(values) != len(doc_topic):
            raise InputError(f"There are {len(doc_topic)} documents and {len(values)} {name}.")
    groups = pd.Series(groups).reset_index(drop=True)
    counted = (np.asarray(lengths) > 0) & groups.notna() & (groups != "")
    if not counted.any():
        raise InputError("No document has both words and a value in this column.")
    grouped = pd.DataFrame(doc_topic)[counted].groupby(groups[counted], observed=True)
    sizes, means = grouped.size(), grouped.mean().to_numpy()
    reach = grouped.sem().to_numpy() * stdtrit(sizes.to_numpy() - 1.0, 0.975)[:, None]
    reach = np.nan_to_num(reach, nan=1)
    low, high = np.clip([means - reach, means + reach], 0, 1)
    return GroupShares([*map(str, sizes.index)], sizes.to_numpy(), means, low, high)
