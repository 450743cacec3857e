"""The keys that say how a student is measured."""

from typing import Literal

from pydantic import PositiveInt

from fairdistill.config.section import Names, Section


class EvaluationConfig(Section):
    """What the student is measured on, and against."""

    source: Names | None = None
    """The default is `data.source`."""
    split: Literal["dev", "test"] = "test"
    """Use `dev` while tuning."""
    items: PositiveInt | None = 1000
    """How many items the student answers; null is all."""
    control_items: PositiveInt | None = None
    """How many of them the other systems answer; null is all."""
    controls: bool = True
    """Beside base and teacher: the base with a debiasing prompt, the best single pool model, and "always unknown"."""
    length_matched: bool = True
    """Ask the ambiguous items again, padded to the length of disambiguated ones."""
    stress: bool = True
    """For base and student: people exchanged, choices shuffled, no choices shown, and general ability."""
