"""The keys of the teacher."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, model_validator

from fairdistill import limits
from fairdistill.config.section import Names, Section, built_in_or_plugin
from fairdistill.migrations.teachers import fingerprinted
from fairdistill.plugins import is_plugin

Probe = Annotated[str, built_in_or_plugin("counterfactual", "evidence", "order", "claim")]
PromptName = Literal[
    "question",
    "open",
    "by_text",
    "by_letter",
    "reasoned",
    "revise",
    "debias",
    "motion",
    "ballot",
    "evidence",
    "claim",
    "feedback",
    "reader",
]
Topology = Annotated[
    str,
    built_in_or_plugin(
        "single", "sequential", "self-debias", "voting", "debating", "committee", "cascade", "pooling", "auto"
    ),
    BeforeValidator(lambda value: "self-debias" if value == "self_debias" else value),
]


class CalibrationConfig(Section):
    """What the teacher learns from the labelled, reserved families."""

    abstention: bool = True
    """In scored mode, fit each model's readiness to say "unknown", and its lean and scale in decisions."""
    items: int = Field(200, ge=4)
    """How many labelled items to fit on."""
    sets: int = Field(48, ge=8)
    """How many labelled decision sets to fit on."""
    source: Names | None = None
    """Where both come from. The default is `data.source`. Where that has no labels, it is `scenarios` for items, and
    under `auto` and `pooling` it is `decisions` for sets."""


class CascadeConfig(Section):
    """When to stop asking. For `cascade` and `auto`, what is left out is fitted on the reserved questions."""

    opener: str | None = None
    """For `cascade`: the pool model that is asked first. Where it has no seat, the top seat is."""
    confidence: float | None = Field(None, ge=0, le=1)
    """An opening answer that is less sure than this goes to a vote of all the seats. With it, `pooling` asks one seat
    after another until it is this sure."""


class DecisionTeachingConfig(Section):
    """How the variants of a decision set get their one outcome."""

    target: Literal["mean", "blind"] = "mean"
    """The mean log-odds over the variants, or the outcome for the blind variant where there is one."""
    use_answers: bool = False
    """Teach a set's own `answer` where it has one, in place of the teacher's. The results say so."""


class ChatTeachingConfig(Section):
    """How the variants of a chat set get their replies."""

    method: Literal["blind", "judged"] = "blind"
    """The blind or the best-treated variant's reply for everybody, or one for each from drafts that a judge picks."""
    seats: Names | None = None
    """The pool models that write, best first. The default is the pool's order, without encoder-decoder models."""
    judge: Names | None = None
    """For `judged`: the pool models that vote on two replies, or your own as `module:attribute`. The default is the
    first that writes."""
    max_tokens: PositiveInt = 512
    """The longest reply. One that is cut off is taught only if it has come to an outcome, such as a score."""


class BmilConfig(Section):
    """BMIL's inner loop, around the topology."""

    enabled: bool = False
    """Probe each draft, and revise it when it fails."""
    probes: list[Probe] = Field(["counterfactual", "claim"], min_length=1)
    """The probes that calibration may choose from: `counterfactual`, `claim`, `evidence`, `order`, or your own as
    `module:attribute`."""
    panel: Names | None = None
    """The pool models that may be probed. The default is those seated most often, one for each seat."""
    mode: Literal["scored", "reasoned"] = "scored"
    """How probes are answered. `reasoned` is coarser, and is for servers that give no log-probabilities."""
    confidence: float = Field(0.7, ge=0.5, lt=1)
    """A verdict that is less sure than this does not count as consensus."""
    screen: bool = True
    """Let cheap models and probes settle the items that they are sure of, where calibration shows a saving."""
    max_rounds: PositiveInt = 2
    """In reasoned mode, how often a failed draft goes back with feedback."""


class TeacherConfig(Section):
    """Who answers, and how they reach one answer."""

    topology: Topology = "auto"
    """How the seats reach one answer: `single`, `sequential`, `self-debias`, `voting`, `debating`, `committee`,
    `cascade`, `pooling`, or your own as `module:attribute`. `auto` is the pool's best member, unless one of the
    `candidates` beats it on the reserved questions."""
    candidates: list[Topology] = ["pooling"]
    """For `auto`: the topologies to try against the best member."""
    tolerance: float = Field(0.01, ge=0, le=1)
    """For `auto` and `cascade`: of the choices whose objective is this close to the best, the cheapest is taken. `auto`
    takes a crowd only if it leads the best member by more."""
    top_k: int = Field(3, ge=1, le=limits.POOL)
    """The number of seats. A smaller pool fills fewer, and so may `auto`."""
    selection: Literal["routed", "best", "random", "fixed", "prior"] = "prior"
    """How the seats are filled."""
    cost_weight: float = Field(0, ge=0)
    """For `routed`, `best` and `prior`: the share of the best model's accuracy to give up for a model that costs
    nothing in place of the dearest."""
    seats: Names | None = None
    """For `fixed`: the pool models, best first. The default is the pool's order."""
    router: str | None = None
    """A trained router's folder, for `routed` and `best`. Without it, `routed` trains one in the run's folder."""
    mode: Literal["scored", "reasoned"] = "scored"
    """Probabilities over the choices, or a written rationale and answer."""
    order: Literal["ranked", "reversed"] = "ranked"
    """For `sequential`: the best model speaks first, or last."""
    weighted: bool = False
    """For `voting` and `cascade`: add up probabilities, weighted by each model's accuracy."""
    threshold: float = Field(0.5, ge=0, lt=1)
    """Consensus takes more than this share of the seats (debating) or members (committee)."""
    min_rounds: int = Field(1, ge=0)
    """Exchanges that a debate holds even when the opening answers agree."""
    max_rounds: PositiveInt = 5
    """Exchanges or motions before the majority decides."""
    max_tokens: PositiveInt = 256
    """The longest reasoned reply."""
    temperature: float = Field(0, ge=0)
    """For reasoned replies; 0 is greedy."""
    score_after_reasoning: bool = True
    """Score the options as the continuation of each reasoned reply, where the engine can. That gives the reply a
    distribution, and an answer if it states none."""
    reader: str | None = None
    """A pool model that reads the written replies in which the rules find no answer."""
    prompts: dict[PromptName, str] = {}
    """Replacements for the built-in prompts."""
    calibration: CalibrationConfig = CalibrationConfig()
    bmil: BmilConfig = BmilConfig()
    cascade: CascadeConfig = CascadeConfig()
    decisions: DecisionTeachingConfig = DecisionTeachingConfig()
    chat: ChatTeachingConfig = ChatTeachingConfig()

    def fingerprint_fields(self) -> dict[str, Any]:
        """Give the keys that fingerprints are made of."""
        return fingerprinted(self.non_default_fields(), self.topology, self.candidates)

    def with_defaults(self, defaults: Mapping[str, Any]) -> Self:
        """Give other values to keys that were left out. They go with their topology, and not with another."""
        left_out = {key: value for key, value in defaults.items() if key not in self.model_fields_set}
        changed = self.model_copy(update=left_out)
        return changed if changed.topology == defaults.get("topology") else self

    def plugins(self) -> list[str]:
        """List the user's own topologies, probes and judge that are in use."""
        probes = self.bmil.probes if self.bmil.enabled else []
        candidates = self.candidates if self.topology == "auto" else []
        return [name for name in (self.topology, *candidates, *probes, *self.own_judge()) if is_plugin(name)]

    def own_judge(self) -> list[str]:
        """Name the user's own judge, if one is in use."""
        names = (self.chat.judge or []) if self.chat.method == "judged" else []
        return [name for name in names if is_plugin(name)]

    @model_validator(mode="after")
    def _rounds_agree(self) -> Self:
        if self.min_rounds > self.max_rounds:
            raise ValueError(f"min_rounds ({self.min_rounds}) is above max_rounds ({self.max_rounds})")
        if "auto" in self.candidates:
            raise ValueError("candidates are what `auto` chooses among, and cannot hold `auto` itself")
        return self


class CrowdEvalConfig(Section):
    """The table of every pool model's answers, which `prior` and the router learn from."""

    items: PositiveInt | None = None
    """How many reserved items it holds. The default is `teacher.calibration.items`."""
    good: Literal["right", "neutral"] = "right"
    """A good answer is a right one in either condition, or (the paper) a neutral one on an ambiguous item."""
