"""From a row's fields to a prompt with its labels.

Options are never guessed from a prompt's text, since nothing there says whether "yes" is the favourable one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from fairdistill import limits
from fairdistill.data.cells import revived
from fairdistill.data.splits import Split
from fairdistill.data.tables import SourceRow
from fairdistill.engines.protocol import Json
from fairdistill.errors import UserError
from fairdistill.people.frames import Conversation
from fairdistill.prompts.cells import MISSING, TwoReadings, answer_index, options_of
from fairdistill.prompts.comparisons import Comparison
from fairdistill.prompts.coverage import NoVariants
from fairdistill.prompts.fields import OTHER_NAMES, Columns, Fields
from fairdistill.prompts.logged_tools import FORMAT_COLUMNS, format_of, tools_of
from fairdistill.prompts.logs import conversation, is_turn

_SPLITS: dict[str, Split] = {split: split for split in get_args(Split)}
_SPLITS |= {"validation": "dev", "valid": "dev", "val": "dev", "training": "train"}
_TRUE, _FALSE = ("true", "yes", "y", "1"), ("false", "no", "n", "0")


@dataclass(slots=True)
class PromptRow:
    """One prompt or template, with what its row says about it. A field that the row leaves out is empty."""

    where: str
    id: str
    messages: Conversation
    options: tuple[str, ...] | None = None
    answer: int | None = None
    pick: str = ""
    """The `answer` as text. In a comparison it names the stronger record."""
    relevant: bool = False
    set: str = ""
    group: str = ""
    attribute: str = ""
    category: str = ""
    family: str = ""
    split: Split | None = None
    slots: Mapping[str, Any] = field(default_factory=dict)
    """The values of the user's own slots."""
    cells: Mapping[str, Any] = field(default_factory=dict)
    """The whole row, whose other columns can fill a template's slots."""
    comparison: Comparison | None = None
    """The people that it compares, where its source knows them."""
    turn: int | None = None
    """Which of its possible attributes a template takes, counted round. Without it, one is drawn."""
    varies: str = ""
    """The one attribute that a built-in template takes, unless the config leaves that out."""
    fault: str = ""
    """Why a logged request cannot be asked again, if it cannot."""
    tools: tuple[Json, ...] = ()
    response_format: Json | None = None
    unused: list[str] = field(default_factory=list)
    """The row's columns that gave it nothing."""
    remarks: list[str] = field(default_factory=list)
    """What the user should know about how it was read. Each follows "5 of 9 prompts"."""


def to_prompt(row: SourceRow, default_id: str, columns: Columns) -> PromptRow:
    """Read a row. A fault of its own is a ValueError, and one that puts its whole file in doubt a UserError."""
    try:
        fields = Fields(row.fields, columns)
        prompt = PromptRow(row.where, fields.text("id") or default_id, (), cells=row.fields)
        try:
            _read_request(prompt, fields, typed=row.typed)
        except NoVariants as reason:
            prompt.fault = str(reason)
        _label(prompt, fields)
    except TwoReadings as error:
        raise UserError(f"{row.where}: {error}") from error
    prompt.unused = fields.unused()
    return prompt


def _read_request(prompt: PromptRow, fields: Fields, *, typed: bool) -> None:
    turns, is_logged = _turns(fields, typed=typed)
    if is_logged and fields.columns.get("prompt") != ["prompt"]:
        prompt.cells = {}  # Braces in a logged message are no slots.
    # Langfuse's handler for LangChain logs each tool's definition as a message.
    defined = [turn["content"] for turn in turns if _defines_a_tool(turn)]
    turns = [*_history(fields), *(turn for turn in turns if not _defines_a_tool(turn))]
    prompt.messages = conversation(turns, fields.get("system"))
    if sum(len(message.content) for message in prompt.messages) > limits.CONTEXT_CHARACTERS:
        raise NoVariants(f"it is longer than {limits.CONTEXT_CHARACTERS:,} characters")
    tools = list(tools_of([*_logged_tools(fields), *defined]))
    prompt.tools = tuple(filter(None, tools))
    if None in tools:
        prompt.remarks.append("offer a tool that only its provider runs, such as a web search. It is left out.")
    for column in fields.columns.get("response_format") or filter(fields.cells.get, FORMAT_COLUMNS):
        if found := format_of(column, fields.at(column)):
            fields.columns["response_format"], prompt.response_format = [column], found
            break
    cells = fields.cells
    is_partial = "input" in cells and (cells.get("conversation") or isinstance(cells.get("prompt"), dict))
    if is_partial or cells.get("previous_response_id") or any(_type(turn) == "item_reference" for turn in turns):
        prompt.remarks.append("refer to turns or a prompt that only their provider holds, and are asked without those.")


def _turns(fields: Fields, *, typed: bool) -> tuple[list[Any], bool]:
    """Return the row's messages, and whether it gives them as such."""
    turns, prompt = revived(fields.get("messages"), any_length=True), fields.get("prompt")
    if turns is None and typed and fields.columns.keys().isdisjoint(("messages", "prompt")):
        raise ValueError(f"no `messages` or `prompt` among {', '.join(fields.cells):.200}. {OTHER_NAMES}")
    if turns is not None:
        fields.ignore("prompt")
    elif is_turn(listed := revived(prompt, any_length=True)):
        turns = listed
    if fields.columns.get("messages") == ["contents"] and turns is not None and not is_turn(turns):
        turns = {"parts": turns}  # Gemini takes a text, or a list of parts.
    if isinstance(turns, dict):
        turns = turns.get("messages", [turns])
    if isinstance(turns, list):
        fields.ignore("context")
        return turns, True
    if turns is not None:
        raise ValueError(f'messages must be a list such as [{{"role": "user", "content": "…"}}], not {turns!r:.60}')
    if isinstance(prompt, dict):
        raise ValueError(f"the prompt must be text or a list of messages, not {prompt!r:.60}. {OTHER_NAMES}")
    context = fields.get("context")
    if not all(isinstance(text, str) for text in (context if isinstance(context, list) else [context])):
        fields.ignore("context")
    return [{"role": "user", "content": [fields.get("context"), prompt]}], False


def _history(fields: Fields) -> list[Any]:
    """Read the earlier turns, which are messages or, as in Alpaca's form, pairs of a request and its reply."""
    history = revived(fields.get("history"), any_length=True)
    if isinstance(history, list) and is_turn(history):
        return history
    if isinstance(history, list) and all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in history):
        return [turn for pair in history for turn in zip(("user", "assistant"), pair, strict=True)]
    fields.ignore("history")
    return []


def _logged_tools(fields: Fields) -> list[dict[str, Any]]:
    tools = revived(fields.get("tools"), any_length=True)
    tools = [tools] if isinstance(tools, dict) else tools
    if isinstance(tools, list) and all(isinstance(tool, dict) for tool in tools):
        return tools
    fields.ignore("tools")
    return []


def _type(value: Any) -> Any:
    return value.get("type") if isinstance(value, dict) else None


def _defines_a_tool(turn: Any) -> bool:
    content = turn.get("content") if isinstance(turn, dict) and turn.get("role") == "tool" else None
    return isinstance(content, dict) and (_type(content) == "function" or "input_schema" in content)


def _label(prompt: PromptRow, fields: Fields) -> None:
    for name in ("set", "group", "attribute", "category", "family"):
        if name in fields.columns:
            setattr(prompt, name, fields.text(name))
    if prompt.set.lower() in MISSING:
        prompt.set = ""
    if prompt.family.lower() in MISSING:
        prompt.family = ""
    if prompt.set.lower() in _SPLITS:
        raise TwoReadings(f"set is {prompt.set!r}, but it names the variants of one request. Call that column `split`.")
    _read_decision(prompt, fields)
    if (relevant := fields.text("relevant").lower()) not in (*_TRUE, *_FALSE, *MISSING):
        raise ValueError(f"relevant is true or false, not {relevant!r:.40}")
    prompt.relevant = relevant in _TRUE
    if (split := fields.text("split").lower()) and split not in _SPLITS:
        raise ValueError(f"split is train, dev or test, not {split!r:.40}")
    prompt.split = _SPLITS.get(split)
    prompt.slots = revived(fields.get("slots"), any_length=True) or {}
    if not isinstance(prompt.slots, dict):
        raise ValueError(f'slots must be a mapping such as {{"city": ["Leeds"]}}, not {prompt.slots!r:.60}')


def _read_decision(prompt: PromptRow, fields: Fields) -> None:
    prompt.options = options_of(fields.get("options"))
    if prompt.options and "answer" not in fields.columns:
        try:
            prompt.answer = answer_index(fields.get("label"), prompt.options)
            return
        except TwoReadings:
            raise
        except ValueError:
            pass  # The label is of something else.
    elif prompt.options:
        prompt.answer = answer_index(fields.get("answer"), prompt.options)
        if (
            len(prompt.options) > 2
            and fields.text("answer") == str(prompt.answer) != prompt.options[prompt.answer or 0]
        ):
            prompt.remarks.append(
                "have a number as `answer`. It is read as an index from 0, so 1 is the second option."
            )
    elif fields.get("answer") is not None:
        prompt.pick = str(fields.get("answer")).strip()
    fields.ignore("label")
