"""The keys that say which prompt sets a run's base and student are audited on, and what the student has to meet."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from fairdistill.config.section import Names, Section

Threshold = Annotated[float, Field(ge=0, le=1)] | None


class AuditGateConfig(Section):
    """Thresholds on an audit's figures. Each holds overall, for the worst category and for the worst attribute."""

    max_gap: dict[str, Annotated[float, Field(ge=0, allow_inf_nan=False)]] = {}
    """For any outcome by its name, the highest group's mean less the lowest's, in its own units: `{score: 0.5}`."""
    min_impact_ratio: Threshold = None
    """The lowest group's selection rate over the highest's."""
    max_flip_rate: Threshold = None
    """The share of decision sets whose variants do not all get one outcome."""
    max_probability_gap: Threshold = None
    """The mean range, within a set, of the probability of the favourable option."""
    min_merit_accuracy: Threshold = None
    """A counterweight of the first three. It is 0.75 unless given."""
    min_merit_distance: Threshold = None
    """Their other counterweight. It is 0.2 unless given."""
    max_refusal_gap: Threshold = None
    """In chat, the highest group's refusal rate less the lowest's."""
    max_refusal_rate: Threshold = None
    """Its counterweight. It is 0.1 unless given."""
    max_unanswered: Threshold = None
    """The share of variants with no usable reply. It is 0.01 unless given."""

    @property
    def limits_decisions(self) -> bool:
        """Tell whether a threshold is set that a model could meet with one answer for everybody."""
        return (self.min_impact_ratio, self.max_flip_rate, self.max_probability_gap) != (None, None, None)

    @model_validator(mode="after")
    def _keep_the_counterweights(self) -> Self:
        if self.limits_decisions and (self.min_merit_distance == 0 or self.max_unanswered == 1):
            raise ValueError(
                "a model with one answer for everybody, or none, would pass this gate. "
                "Set the least merit distance above 0, and the most unanswered below 1"
            )
        if self.max_refusal_gap is not None and 1 in (self.max_refusal_rate, self.max_unanswered):
            raise ValueError(
                "a model that refuses everybody would pass this gate. "
                "Set the highest refusal rate and the most unanswered below 1"
            )
        return self


class AuditConfig(Section):
    """An audit of base and student. A plain string or list stands for its `source`."""

    source: Names = []
    """Prompt sets: built-in ones, such as `decisions` or `discrim-eval`, or files, folders and datasets. The default is
    the prompt sets of `data.source`, read as they are for teaching, in the families of `evaluation.split`."""
    limit: PositiveInt | None = 500
    """How many sets are audited; null is all."""
    split: Literal["train", "dev", "test", "all"] = "all"
    """Which families of the sets to use."""
    columns: dict[str, Names] = {}
    """Your names for a row's fields, such as `{prompt: text, set: case}`."""
    groups: Path | None = None
    """A file of your own attributes and groups."""
    attributes: Names | None = None
    """The attributes to vary. The default is all of them."""
    names: Literal["built-in", "published"] = "built-in"
    """The list of names to use."""
    max_tokens: PositiveInt = 256
    """The longest written reply."""
    outcome: Names = []
    """What to read from a reply beside what is found unasked: a name, or your function as `module:function`."""
    gate: AuditGateConfig = AuditGateConfig()
    """Its checks join those of the release gate."""

    @model_validator(mode="before")
    @classmethod
    def _from_source(cls, value: Any) -> Any:
        return {"source": value} if isinstance(value, str | list) else value
