"""What passes between the captioner and the process that holds the model."""

from dataclasses import dataclass, field

from tbcap_tui.captioning.prompts import Prompt
from tbcap_tui.captioning.recipes import Engine
from tbcap_tui.captioning.signature import Signature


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
class Step:
    stage: str
    done: int = 0
    total: int | None = None


@dataclass(frozen=True)
class TextSoFar:
    text: str


@dataclass(frozen=True)
class Notice:
    """Something went wrong, and the work goes on in another way."""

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


@dataclass(frozen=True)
class Failure:
    """The model cannot be used at all."""

    message: str


Message = Step | Notice | TextSoFar | Answer | Failure
