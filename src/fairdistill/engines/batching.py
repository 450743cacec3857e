"""Rows of token ids as padded batches."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch

Tokens = Sequence[int]


def batches(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices in groups of like length, whose padded size stays within the budget."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batch and (len(batch) + 1) * lengths[batch[0]] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def padded(rows: Sequence[Tokens], device: Any, value: int = 0, *, left: bool = False) -> torch.Tensor:
    width = max(map(len, rows))
    gaps = [[value] * (width - len(row)) for row in rows]
    return torch.tensor(
        [[*gap, *row] if left else [*row, *gap] for row, gap in zip(rows, gaps, strict=True)], device=device
    )


def mask_of(rows: Sequence[Tokens], device: Any, *, left: bool = False) -> torch.Tensor:
    return padded([[1] * len(row) for row in rows], device, left=left)
