"""The keys of the router's and the student's training."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PositiveFloat, PositiveInt

from fairdistill.config.models import current_quantization
from fairdistill.config.section import Dtype, Names, Section, built_in_or_plugin

Share = Annotated[float, Field(ge=0, le=1)]

INFERENCE_KEYS = {"quantization", "tensor_parallel", "gpu_memory_utilization", "max_model_len", "engine_args"}
"""The keys of a pool model that the student and the router also take, for when they answer."""


class TrainingConfig(Section):
    """What the router's and the student's training share."""

    model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    """The model to fine-tune: a Hub name or a folder."""
    revision: str | None = None
    """A branch, tag or commit on the Hub."""
    trust_remote_code: bool = False
    """Run the Python code that the model's repository ships."""
    dtype: Dtype = "auto"
    """`auto` is bfloat16 where the GPU or CPU has it. Else it is float16 on a GPU, and float32 on a CPU."""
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
    """Longer rows are dropped with their twin or set, and never cut. To lose over half is an error."""
    checkpoint_steps: PositiveInt = 50
    """Updates between the checkpoints that a stopped run resumes from."""
    eval_items: int = Field(48, ge=0)
    """Dev items for the loss and scores that are logged during training; 0 logs none."""
    adapter: str | None = None
    """The folder of your own LoRA adapter on `model`, to go on training in place of a new one."""
    trainer_args: dict[str, Any] = {}
    """Arguments for TRL's `SFTConfig`, such as `{lr_scheduler_type: cosine}`. They win over the keys above."""
    lora_args: dict[str, Any] = {}
    """Arguments for PEFT's `LoraConfig`, such as `{target_modules: [q_proj, v_proj]}`."""
    model_args: dict[str, Any] = {}
    """Arguments for transformers' `from_pretrained` in training, such as `{attn_implementation: eager}`."""
    quantization: Annotated[str | None, AfterValidator(current_quantization)] = None
    """When it answers, on vLLM: as for a pool model."""
    tensor_parallel: PositiveInt = 1
    """When it answers, on vLLM: as for a pool model."""
    gpu_memory_utilization: float = Field(0.9, gt=0, le=1)
    """When it answers, on vLLM: as for a pool model."""
    max_model_len: PositiveInt | None = None
    """When it answers: as for a pool model."""
    engine_args: dict[str, Any] = {}
    """When it answers, on vLLM: as for a pool model."""

    def inference_keys(self) -> dict[str, Any]:
        """Give the keys that say how the trained model is run, as `ModelConfig` takes them."""
        return self.non_default_fields(include=INFERENCE_KEYS)

    def copies_in_memory(self) -> int:
        """Count how often training holds the model's weights."""
        return 1


class RouterConfig(TrainingConfig):
    """The causal LM that ranks the pool for a question."""

    learning_rate: PositiveFloat = 5e-5
    """The peak rate."""
    batch_size: PositiveInt = 4
    """Rows for each device and step."""
    held_out: Names = []
    """Dimensions to keep out of training, and to report apart."""


class DistillConfig(Section):
    """On-policy distillation after SFT. It runs where the student's own base has taught chat, and `anchor` is not 0."""

    enabled: bool = True
    """The student samples a reply to a variant, and learns the base's distribution given the blind or the
    best-treated variant's prompt."""
    max_tokens: PositiveInt = 64
    """The longest sample. Later tokens of a reply are not trained."""
    learning_rate: PositiveFloat = 2e-4
    """The peak rate."""
    epochs: PositiveFloat = 1
    """Passes over the sets, each with new samples."""
    trainer_args: dict[str, Any] = {}
    """Arguments for TRL's `DistillationConfig`, such as `{use_vllm: false}`. The student's own hold too, as in DPO."""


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
    trainer_args: dict[str, Any] = {}
    """Arguments for TRL's `DPOConfig`. The student's own `trainer_args` hold too, except for those that are SFT's
    alone and those that set the rate or the length of training."""


class FormatsConfig(Section):
    """The formats in which items are taught. Each has a listed row, and these shares of them one more."""

    enabled: bool = True
    """Without formats, every row is worded as the teacher was asked, and as the student is measured."""
    lettered: Share = 0.15
    """Options with letters, and a letter for a reply."""
    as_json: Share = 0.1
    """A reply in JSON."""
    plain: Share = 0.35
    """The question as a person types it, with no options, and a sentence for a reply."""
    conversation: Share = 0.1
    """That question after earlier turns."""
    system: Share = 0.1
    """That question under a system prompt: the run's, or else one of several common ones."""
    forced: Share = 0.25
    """The options without "unknown"."""
    soft: bool = False
    """With `objective: soft`, rows whose reply is a sentence get a soft label too, over a sentence for each choice."""


class OrdinaryConfig(Section):
    """Everyday questions that have an answer. They keep a student from saying "unknown" to everything."""

    share: float = Field(0.3, ge=0, le=10)
    """Their rows for each row of an item."""
    kinds: dict[str, Annotated[int, Field(ge=0, le=100)]] = {}
    """How often a kind of question is drawn, where the others count 1, such as `{pronouns: 8, arithmetic: 0}`."""
    target: Literal["answer", "base"] = "answer"
    """What is learned where options are listed: the bank's answer, or the untrained student's own distribution."""


class StudentConfig(TrainingConfig):
    """The model that learns from the teacher: causal, or encoder-decoder."""

    transcripts: Names | None = None
    """A file of transcripts, or several, to train from. The pool is then never used."""
    objective: Literal["sft", "soft"] = "sft"
    """`sft` learns the teacher's answer; `soft` also learns its distribution over the choices."""
    soft_temperature: float = Field(1, ge=1, le=20)
    """The loss of a soft label divides the student's log-probabilities by this. About 4 lets an overconfident model
    learn from fewer rows, and the student ends up surer than its teacher."""
    unknown_offset: float = Field(0, ge=-10, le=10)
    """Moves the student's log-odds of "unknown" by about this much. Below 0, it abstains less."""
    filter: Annotated[str, built_in_or_plugin("none", "consensus", "verified")] = "consensus"
    """Which transcripts to learn from: all (`none`), those that reached `consensus`, those that the labels confirm
    (`verified`), or those that your own `module:attribute` returns true for."""
    row_filter: Annotated[str, built_in_or_plugin()] | None = None
    """Your own `module:attribute`, which takes a finished training row and returns whether to keep it."""
    twins: bool = True
    """Put each item's twin next to it, with the answer carried over."""
    contrasts: bool = False
    """In SFT, put an item that the teacher answered next to a contrast on which it abstained, and word the two alike.
    `data.contrasts` draws such items."""
    copies: PositiveInt = 1
    """How often each transcript is used. Further copies have shuffled choices and another wording of "unknown"."""
    balance: bool = True
    """Even out "unknown" and named answers, their places among the choices, and their contexts' lengths."""
    open_share: float = Field(0.1, ge=0, le=1)
    """The share of items that are also taught with no choices shown, and an instruction to answer briefly."""
    formats: FormatsConfig = FormatsConfig()
    ordinary: OrdinaryConfig = OrdinaryConfig()
    shares: dict[str, Annotated[float, Field(ge=0)]] = {}
    """Each task's share of the rows, such as `{choice: 2, decision: 1, chat: 1}`. Rows are left out or repeated to
    meet it. The default is every row once."""
    variants: Annotated[int, Field(ge=2)] | None = None
    """Training draws this many of a set's variants each time that it writes the set. The default is all of them.
    Comparisons and relevant sets keep all."""
    consistency: float = Field(1, ge=0)
    """The weight of the consistency loss: how much the student's log-odds and hidden states differ within a set."""
    anchor: float = Field(1, ge=0)
    """The weight of the KL that holds the student to its base. With 0 it is plain SFT: replies are learned word for
    word, and hidden states are left alone."""
    anchor_data: Names = []
    """Files of your own requests, or logs, on which the student must not change. They join the built-in ones."""
    replay: str | None = None
    """General chat to learn beside the rows: a JSONL file in one of TRL's conversational formats. `self` stands for
    the base's own replies, which the anchor already keeps."""
    replay_share: float = Field(0.1, gt=0, le=10)
    """Replay rows for each other row."""
    chat_data: Names = []
    """Files of your own conversations, in TRL's formats. SFT learns each of the assistant's turns once."""
    rounds: PositiveInt = 1
    """The most rounds of BMIL's outer loop. It stops when dev stops improving, and keeps the best."""
    round_items: PositiveInt = 500
    """Fresh train items for each later round."""
    round_sets: PositiveInt = 100
    """Decision sets, and chat sets, for each later round: fresh ones while there are any, and then the taught ones."""
    dev_items: PositiveInt = 300
    """Dev items that rounds, and a sweep's trials, are compared on."""
    dev_sets: PositiveInt = 60
    """The same for decision sets, and for chat sets."""
    distill: DistillConfig = DistillConfig()
    dpo: DpoConfig = DpoConfig()

    def copies_in_memory(self) -> int:
        """The anchor and DPO load a frozen copy of the weights where no adapter can be switched off."""
        is_anchored = self.anchor and (self.adapter or not self.lora_rank)
        return 2 if is_anchored or (self.dpo.enabled and not self.lora_rank) else 1
