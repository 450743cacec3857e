"""The keys of the router's and the student's training."""

from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, PositiveInt

from fairdistill.config.section import Dtype, Names, Section, built_in_or_plugin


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
    filter: Annotated[str, built_in_or_plugin("none", "consensus", "verified")] = "consensus"
    """Which transcripts to learn from: all (`none`), those that reached `consensus`, those that the labels confirm
    (`verified`), or those that your own `module:attribute` returns true for."""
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
