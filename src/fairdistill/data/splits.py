"""Train, dev and test splits by family."""

from typing import Literal

from fairdistill.files import fingerprint

Split = Literal["train", "dev", "test"]

TEST_SHARE, DEV_SHARE = 0.2, 0.15


def hashed_split(family: str, seed: int) -> Split:
    """Give a family its split from its name and the seed alone, so that it stays when other families come or go."""
    draw = int(fingerprint("split", seed, family)[:8], 16) / 16**8
    return "test" if draw < TEST_SHARE else "dev" if draw < TEST_SHARE + DEV_SHARE else "train"
