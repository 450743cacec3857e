"""Attention over a long tree of tokens on a CPU, without the work that its mask would throw away.

torch's kernel computes every pair of tokens, masked or not. Here a few neighbouring tokens at a time attend to the
tokens that any of them sees. So a whole batch can be one row, which has no padding and computes each shared token once.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface, AttentionMaskInterface

TILED = "tiled_sdpa"
"""The name under which transformers knows this attention."""
_TILE_TOKENS = 64


class Tile(NamedTuple):
    tokens: slice
    seen: torch.Tensor
    """The places that any of the tokens attends to."""
    mask: torch.Tensor
    """Of the tokens by those places."""


def tiles_of(mask: torch.Tensor) -> list[Tile]:
    """Cut up the additive mask of one row."""
    tiles = []
    for first in range(0, len(mask), _TILE_TOKENS):
        tokens = slice(first, first + _TILE_TOKENS)
        seen = (mask[tokens] == 0).any(0).nonzero()[:, 0]
        tiles.append(Tile(tokens, seen, mask[tokens, seen]))
    return tiles


def _attend(
    layer: Any, query: Any, key: Any, value: Any, *arguments: Any, tiles: Sequence[Tile] = (), **options: Any
) -> tuple[torch.Tensor, None]:
    if not tiles:
        return AttentionInterface()["sdpa"](layer, query, key, value, *arguments, **options)
    key, value = key.contiguous(), value.contiguous()
    parts = [
        scaled_dot_product_attention(
            query[:, :, tokens],
            key.index_select(2, seen),
            value.index_select(2, seen),
            attn_mask=mask,
            scale=options.get("scaling"),
            enable_gqa=True,
        ).transpose(1, 2)
        for tokens, seen, mask in tiles
    ]
    return torch.cat(parts, dim=1), None


AttentionInterface.register(TILED, _attend)
AttentionMaskInterface.register(TILED, AttentionMaskInterface()["sdpa"])
