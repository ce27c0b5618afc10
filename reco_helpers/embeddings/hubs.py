"""Keep a long article from becoming a hub, which turns up in everybody's list (lesson 12).

All the passages in a catalog lean one way, towards its centre. Averaging a text's passages keeps
that lean, but cancels much of what was particular to each. Scaled back to length 1, the mean ends
up nearer to the centre than any of its passages was, and so a little like every article.
"""

import numpy as np

from reco_helpers.support.vectors import Floats

STRENGTH = 0.7  # 1 would undo all of that drift. docs/quality.md says how it was chosen.


def off_centre(vectors: Floats, agreement: Floats, centre: Floats, shrinkage: float) -> Floats:
    """These unit vectors, each turned back from the catalog's `centre`.

    `agreement` is the length that each mean had, so scaling it to 1 divided its cosine with the
    centre by that much. `shrinkage`, below 1, weakens the correction for a small catalog.
    """
    centre = centre / max(float(np.linalg.norm(centre)), 1e-12)
    cosines = vectors @ centre
    own = vectors - np.outer(cosines, centre)  # the part of each that is particular to it
    own_lengths = np.linalg.norm(own, axis=1)
    wanted = cosines * agreement ** (STRENGTH * shrinkage)
    stretch = np.sqrt((1 - wanted**2).clip(0)) / own_lengths.clip(1e-3)
    turned = np.outer(wanted, centre) + stretch[:, None] * own
    return np.where(own_lengths[:, None] > 1e-3, turned, vectors)  # the centre has no way out
