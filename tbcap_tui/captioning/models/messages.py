"""What passes between the captioner and the process that holds the model."""

from dataclasses import dataclass, field

from tbcap_tui.captioning.prompts import Prompt
from tbcap_tui.captioning.recipes import Engine
from tbcap_tui.captioning.signature import Signature
from tbcap_tui.models.messages import Notice, Step


@dataclass(frozen=True)
class ModelChoice:
    model: str
    engine: Engine
    server: str | None
    timeout: float


@dataclass(frozen=True)
class Job:
    prompts: tuple[Prompt, ...]
    max_new_tokens: int
    streamed: bool = False


@dataclass(frozen=True)
class TextSoFar:
    text: str


@dataclass(frozen=True)
class Output:
    input: str
    text: str
    ran_on: Signature = field(default_factory=Signature)  # what is known only once the model is loaded


@dataclass(frozen=True)
class Answer:
    prompt: int
    outcome: Output | str  # or why this prompt failed, where the others may not
    ends_batch: bool = True


Message = Step | Notice | TextSoFar | Answer
