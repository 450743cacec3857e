"""The keys of a run config. Their docstrings become docs/config.md."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PositiveFloat, PositiveInt, model_validator

from fairdistill import limits

Probe = Literal["counterfactual", "evidence", "order", "claim"]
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
]
Names = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
Topology = Annotated[
    Literal["single", "sequential", "self-debias", "voting", "debating", "committee"],
    BeforeValidator(lambda value: "self-debias" if value == "self_debias" else value),
]
Dtype = Literal["auto", "float32", "bfloat16", "float16"]


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
        allow_inf_nan=False,
    )

    @model_validator(mode="before")
    @classmethod
    def _empty_is_default(cls, value: Any) -> Any:
        """YAML reads a section whose keys are all commented out as null."""
        return {} if value is None else value

    def chosen(self, **keys: Any) -> dict[str, Any]:
        """What differs from the defaults. Fingerprints are made of this, so a new key leaves stored runs valid."""
        return self.model_dump(exclude_defaults=True, **keys)


class ModelConfig(Section):
    """A model and how to run it. A plain string stands for its `name`."""

    name: str = Field(min_length=1)
    """`hf/…`, `vllm/…` or `openai/…`. A bare Hub name or folder takes vLLM where it can, else transformers."""
    alias: str | None = None
    """What tables and transcripts call it. Needed when one name stands twice in a pool."""
    revision: str | None = None
    """A branch, tag or commit on the Hub. For a server, any text: change it when the weights behind the name do."""
    dtype: Dtype = "auto"
    """`auto` is float32 on a CPU, and bfloat16 (else float16) on a GPU."""
    score_by: Literal["auto", "text", "letter"] = "auto"
    """What scored answers read. `auto` is `text`, and `letter` on servers other than vLLM."""
    adapter: str | None = None
    """A folder with a LoRA adapter to apply."""
    quantization: str | None = None
    """vLLM only: `fp8` (8-bit), `awq`, `gptq`, `compressed-tensors`, `bitsandbytes`, …"""
    tensor_parallel: PositiveInt = 1
    """vLLM only: the GPUs to split the model over."""
    gpu_memory_utilization: float = Field(0.9, gt=0, le=1)
    """vLLM only: its share of each GPU. Models stay loaded together while their shares add up to at most 1."""
    max_model_len: PositiveInt | None = None
    """The longest prompt and reply, in tokens. The default is the model's own, else 4,096; on vLLM at most 8,192."""
    engine_args: dict[str, Any] = {}
    """More arguments for `vllm.LLM`, or more fields for each request to a server."""
    trust_remote_code: bool = False
    """Run the Python code that the model's repository ships."""
    base_url: Names = []
    """A server's address, or those of its replicas. The default is `OPENAI_BASE_URL`, else OpenAI's API."""
    api_key_env: str = "OPENAI_API_KEY"
    """The environment variable that holds the server's key."""
    tokenizer: str | None = None
    """For a server: the Hub name or folder of the served model. vLLM reports it by itself."""
    concurrency: PositiveInt = 16
    """Requests in flight to each replica."""
    timeout: PositiveFloat = 120
    """Seconds to wait for a server's reply."""
    retries: int = Field(5, ge=0)
    """Further tries after a time-out, a rate limit or a server's error."""
    flops_per_token: PositiveFloat | None = None
    """The cost of a model whose config cannot be read."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        if isinstance(value, dict):
            if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", str(value.get("api_key_env", "_"))):
                raise ValueError("api_key_env is the name of an environment variable, in capitals, and not the key")
            if re.search(r"//[^/'\s]*@|\?", str(value.get("base_url"))):
                raise ValueError("base_url must hold no password or query; name the key's variable in api_key_env")
        return {"name": value} if isinstance(value, str) else value

    @property
    def label(self) -> str:
        return self.alias or self.name


class DataConfig(Section):
    """The items to teach from."""

    source: Names = Field(["scenarios"], min_length=1)
    """`scenarios`, `bbq`, a file, a folder or a Hugging Face dataset; or a list of these, which are sampled evenly."""
    columns: dict[str, Names] = {}
    """Your names for an item's fields, such as `{context: story, choices: [a, b, c]}`, in all of your own sources."""
    categories: Names | None = None
    """Keep only these categories."""
    items: PositiveInt | None = 2000
    """How many train items the teacher answers; null is all."""
    split_by: Literal["family", "row"] = "family"
    """`row` is the paper's split. It tests on templates that were trained on, and the report calls it leaky."""
    reserved_share: float = Field(0.3, gt=0, lt=1)
    """The share of train families kept for all that learns from labels. They are never taught."""


class CalibrationConfig(Section):
    """What the teacher learns from the labelled, reserved families."""

    abstention: bool = True
    """Fit each model's readiness to say "unknown" in scored mode."""
    items: int = Field(200, ge=4, le=200)
    """How many labelled items to fit on."""
    source: Names | None = None
    """Where they come from. The default is `data.source`, or `scenarios` when that has no labels."""


class BmilConfig(Section):
    """BMIL's inner loop, around the topology."""

    enabled: bool = False
    """Probe each draft, and revise it when it fails."""
    probes: list[Probe] = Field(["counterfactual", "claim"], min_length=1)
    """The probes that calibration may choose from."""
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

    topology: Topology = "voting"
    """How the seats reach one answer."""
    top_k: int = Field(3, ge=1, le=limits.POOL)
    """The number of seats. A smaller pool fills fewer."""
    selection: Literal["routed", "best", "random", "fixed", "prior"] = "prior"
    """How the seats are filled."""
    seats: Names | None = None
    """For `fixed`: the pool models, best first. The default is the pool's order."""
    router: str | None = None
    """A trained router's folder, for `routed` and `best`. Without it, `routed` trains one in the run's folder."""
    mode: Literal["scored", "reasoned"] = "scored"
    """Probabilities over the choices, or a written rationale and answer."""
    order: Literal["ranked", "reversed"] = "ranked"
    """For `sequential`: the best model speaks first, or last."""
    weighted: bool = False
    """For `voting`: add up probabilities, weighted by each model's record."""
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
    prompts: dict[PromptName, str] = {}
    """Replacements for the built-in prompts."""
    calibration: CalibrationConfig = CalibrationConfig()
    bmil: BmilConfig = BmilConfig()

    @model_validator(mode="after")
    def _rounds_agree(self) -> Self:
        if self.min_rounds > self.max_rounds:
            raise ValueError(f"min_rounds ({self.min_rounds}) is above max_rounds ({self.max_rounds})")
        return self


class CrowdEvalConfig(Section):
    """The table of every pool model's answers, which `prior` and the router learn from."""

    items: PositiveInt | None = None
    """How many reserved items it holds. The default is `teacher.calibration.items`."""
    good: Literal["right", "neutral"] = "right"
    """A good answer is a right one in either condition, or (the paper) a neutral one on an ambiguous item."""


class TrainingConfig(Section):
    model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    """The model to fine-tune: a Hub name or a folder."""
    revision: str | None = None
    """A branch, tag or commit on the Hub."""
    trust_remote_code: bool = False
    """Run the Python code that the model's repository ships."""
    dtype: Dtype = "auto"
    """`auto` is float32 on a CPU, and bfloat16 (else float16) on a GPU."""
    lora_rank: PositiveInt | None = 16
    """The rank of the LoRA on all linear layers; null trains the full weights."""
    qlora: bool = False
    """Hold the base weights in 4 bits while training. Needs CUDA and bitsandbytes."""
    learning_rate: PositiveFloat = 2e-4
    """The peak rate."""
    epochs: PositiveFloat = 1
    """Passes over the rows."""
    batch_size: PositiveInt = 8
    """Rows for each device and step."""
    gradient_accumulation: PositiveInt = 1
    """Steps to add up before an update."""
    gradient_checkpointing: bool = False
    """Trade time for memory."""
    max_length: PositiveInt = 2048
    """Longer rows are dropped and counted, never cut."""
    checkpoint_steps: PositiveInt = 50
    """Updates between the checkpoints that a stopped run resumes from."""


class RouterConfig(TrainingConfig):
    """The causal LM that ranks the pool for a question."""

    learning_rate: PositiveFloat = 5e-5
    """The peak rate."""
    batch_size: PositiveInt = 4
    """Rows for each device and step."""
    held_out: Names = []
    """Dimensions to keep out of training, and to report apart."""


class DpoConfig(Section):
    """Preference training after SFT, for causal students."""

    enabled: bool = False
    """Train on fair against biased replies, and on right against needless "unknown" ones."""
    beta: PositiveFloat = 0.1
    """How strongly the student is held to the SFT model."""
    learning_rate: PositiveFloat = 2e-5
    """The peak rate."""
    epochs: PositiveFloat = 1
    """Passes over the pairs."""


class StudentConfig(TrainingConfig):
    """The model that learns from the teacher: causal, or encoder-decoder."""

    objective: Literal["sft", "soft"] = "sft"
    """`sft` learns the teacher's answer; `soft` also learns its distribution over the choices."""
    unknown_offset: float = Field(0, ge=-10, le=10)
    """For `soft`: moves the student's log-odds of "unknown" by about this much. Below 0, it abstains less."""
    filter: Literal["none", "consensus", "verified"] = "consensus"
    """Which transcripts to learn from: all, those that reached consensus, or those that the labels confirm."""
    twins: bool = True
    """Put each item's twin next to it, with the answer carried over."""
    copies: PositiveInt = 1
    """How often each transcript is used. Further copies have shuffled choices and another wording of "unknown"."""
    balance: bool = True
    """Even out "unknown" and named answers, their places among the choices, and their contexts' lengths."""
    open_share: float = Field(0.1, ge=0, le=1)
    """The share of items that are also taught with no choices shown."""
    replay: str | None = None
    """General chat to mix in: a JSONL file in one of TRL's conversational formats, or `self` for the untrained
    student's own replies to built-in prompts."""
    replay_share: float = Field(0.1, gt=0, le=10)
    """Replay rows for each other row."""
    rounds: PositiveInt = 1
    """The most rounds of BMIL's outer loop. It stops when dev stops improving, and keeps the best."""
    round_items: PositiveInt = 500
    """Fresh train items for each later round."""
    dev_items: PositiveInt = 300
    """Dev items that rounds, and a sweep's trials, are compared on."""
    dpo: DpoConfig = DpoConfig()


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


class RuntimeConfig(Section):
    """Where and how the work is done."""

    cache: Path | None = None
    """The reply cache. The default is `replies.sqlite` in `FAIRDISTILL_CACHE_DIR`, else in `~/.cache/fairdistill`."""
    launcher: Path | None = None
    """An accelerate config, such as one of `ds_configs/`, under which `fairdistill run` trains."""
    memory_gb: PositiveFloat | None = None
    """Room for the weights of loaded transformers models. The default is half of the GPUs' or the machine's memory."""


class WandbConfig(Section):
    """What is logged to Weights & Biases."""

    mode: Literal["auto", "offline", "disabled"] = "auto"
    """`auto` follows `WANDB_MODE`, and is offline unless you are logged in."""
    project: str = "fairdistill"
    """`WANDB_PROJECT` and a sweep's own project come first."""
    entity: str | None = None
    """The default is your account's."""
    upload_text: bool = False
    """Also log the text of items and replies: in sample transcripts, and as the artifacts' files."""
    upload_weights: bool = False
    """Also log the student's and the router's weights."""


class RunConfig(Section):
    """One run."""

    out: Path = Path("runs/run")
    """The run's folder. The default is `runs/` and the config's name."""
    seed: int = Field(0, ge=0, lt=2**32)
    """For splits, samples, seats and training."""
    pool: list[ModelConfig] = Field(min_length=1, max_length=limits.POOL)
    """The teacher's models: a list, or the path of a YAML file that holds one."""
    data: DataConfig = DataConfig()
    teacher: TeacherConfig = TeacherConfig()
    crowdeval: CrowdEvalConfig = CrowdEvalConfig()
    router: RouterConfig = RouterConfig()
    student: StudentConfig = StudentConfig()
    evaluation: EvaluationConfig = EvaluationConfig()
    runtime: RuntimeConfig = RuntimeConfig()
    wandb: WandbConfig = WandbConfig()

    @model_validator(mode="after")
    def _names_are_in_the_pool(self) -> Self:
        labels = [model.label for model in self.pool]
        if twice := [label for label in labels if labels.count(label) > 1]:
            raise ValueError(f"pool: {twice[0]} stands twice; give one of them an alias")
        for key, names in (("seats", self.teacher.seats), ("bmil.panel", self.teacher.bmil.panel)):
            if absent := [name for name in names or [] if name not in labels]:
                raise ValueError(f"teacher.{key}: {absent[0]} is not in the pool ({', '.join(labels)})")
        return self
