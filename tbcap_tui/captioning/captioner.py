"""From evidence and a recipe to a scored caption."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from typing import Protocol, Self

from pydantic import TypeAdapter

from tbcap_tui.captioning.extractive import extraction
from tbcap_tui.captioning.facts.statement import Statement, grounds_in_words
from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.grounding import unsupported_numbers
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.tidying import without_loops
from tbcap_tui.captioning.metrics.scoring import load_metrics
from tbcap_tui.captioning.models.messages import Job, ModelChoice, Output
from tbcap_tui.captioning.models.writer import WriterProcess
from tbcap_tui.captioning.prompts import Prompt, build_prompt
from tbcap_tui.captioning.recipes import Recipe, check_recipe
from tbcap_tui.captioning.retrieval import retrieve
from tbcap_tui.captioning.signature import Signature
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.models.downloads import folder_stamp

OnText = Callable[[str], None] | None
_OUTPUT_JSON = TypeAdapter(Output)
_CACHE_VERSION = 1
_PICKED = Signature.of(sentences="picked")


class OutputCache(Protocol):
    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str) -> None: ...


@dataclass(frozen=True)
class Request:
    evidence: Evidence
    recipe: Recipe
    reference: Sequence[str] = ()  # only for scoring
    sentences: Sequence[str] | None = None  # the curator's own pick, in place of retrieval


class Captioner:
    """Keeps the last model loaded between calls. Use it from one thread."""

    def __init__(
        self,
        cache: OutputCache | None = None,
        threads: int | None = None,
        notify: Callable[[str], None] = lambda text: None,
        *,
        redo: bool = False,
    ) -> None:
        """With `redo`, a model is asked again, and its answer replaces the one in the cache."""
        self._cache, self._threads, self._notify, self.redo = cache, threads, notify, redo
        self._process: WriterProcess | None = None
        # A batch's captions come in a burst. Progress shown at its start would stand, far too low, until the next.
        self.is_mid_batch = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the model now, and not when the program ends. The next call loads it again."""
        if self._process:
            self._process.close()
            self._process = None

    def caption(
        self,
        evidence: Evidence,
        recipe: Recipe,
        reference: Sequence[str] = (),
        *,
        sentences: Sequence[str] | None = None,
        progress: Progress = no_progress,
        on_text: OnText = None,
        cancelled: IsCancelled = never_cancelled,
    ) -> Generated:
        request = Request(evidence, recipe, reference, sentences)
        [(_, outcome)] = self._outcomes([request], progress, on_text or (lambda text: None), cancelled)
        if isinstance(outcome, TbcapError):
            raise outcome
        return outcome

    def caption_all(
        self, requests: Sequence[Request], *, progress: Progress = no_progress, cancelled: IsCancelled = never_cancelled
    ) -> Generator[tuple[int, Generated | TbcapError], None, None]:
        """Each request's position and its caption, or why it alone failed, in any order. Models work in batches."""
        return self._outcomes(requests, progress, None, cancelled)

    def _outcomes(
        self, requests: Sequence[Request], progress: Progress, on_text: OnText, cancelled: IsCancelled
    ) -> Generator[tuple[int, Generated | TbcapError], None, None]:
        self.is_mid_batch = False
        retrieved: list[Sequence[str]] = []
        waiting: dict[tuple[ModelChoice, int], dict[Prompt, list[int]]] = defaultdict(lambda: defaultdict(list))

        def finished(position: int, output: Output) -> tuple[int, Generated]:
            return position, _finish(requests[position], retrieved[position], output, progress, on_text, cancelled)

        for position, request in enumerate(requests):
            if cancelled():
                raise Cancelled
            evidence, recipe = request.evidence, request.recipe
            check_recipe(recipe)
            if recipe.model is None:
                retrieved.append(())
                yield finished(position, Output("", ""))
                continue
            retrieved.append(retrieve(evidence, recipe) if request.sentences is None else request.sentences)
            prompt = build_prompt(evidence, recipe, retrieved[position])
            choice = ModelChoice(recipe.model, recipe.engine, recipe.server, recipe.timeout)
            if output := self._recall(_cache_key(choice, recipe.max_new_tokens, prompt)):
                yield finished(position, output)
            else:
                waiting[choice, recipe.max_new_tokens][prompt].append(position)

        for (choice, max_new_tokens), askers in waiting.items():
            job = Job(tuple(askers), max_new_tokens, streamed=on_text is not None)
            with closing(self._running(choice).answers(job, progress, on_text, cancelled)) as answers:
                for answer in answers:
                    prompt, self.is_mid_batch = job.prompts[answer.prompt], not answer.ends_batch
                    if isinstance(answer.outcome, str):
                        yield from ((position, TbcapError(answer.outcome)) for position in askers[prompt])
                        continue
                    if self._cache is not None:
                        self._cache.put(
                            _cache_key(choice, max_new_tokens, prompt), _OUTPUT_JSON.dump_json(answer.outcome).decode()
                        )
                    yield from (finished(position, answer.outcome) for position in askers[prompt])

    def _recall(self, key: str) -> Output | None:
        stored = None if self._cache is None or self.redo else self._cache.get(key)
        return None if stored is None else _OUTPUT_JSON.validate_json(stored)

    def _running(self, choice: ModelChoice) -> WriterProcess:
        if self._process is None or self._process.choice != choice or not self._process.is_running:
            self.close()
            self._process = WriterProcess(choice, self._threads, self._notify)
        return self._process


def is_made_by(generated: Generated, recipe: Recipe) -> bool:
    """Whether running the recipe again, on the same evidence, would only repeat this caption."""
    signature = generated.signature
    stamp = folder_stamp(recipe.model) if recipe.model and not recipe.server else None
    same_weights = stamp is None or signature.get("weights") == stamp
    return signature.holds(recipe.signature) and not signature.holds(_PICKED) and same_weights


def _statements(request: Request) -> list[Statement]:
    evidence, recipe, picked = request.evidence, request.recipe, request.sentences
    if picked is None and recipe.retrieval != "best":
        picked = retrieve(evidence, recipe)
    return extraction.statements(evidence, recipe, picked)


def _cache_key(choice: ModelChoice, max_new_tokens: int, prompt: Prompt) -> str:
    source = choice.server or [choice.engine, folder_stamp(choice.model)]
    settings = [_CACHE_VERSION, choice.model, source, max_new_tokens, asdict(prompt)]
    return hashlib.sha256(json.dumps(settings).encode()).hexdigest()


def _finish(
    request: Request,
    retrieved: Sequence[str],
    output: Output,
    progress: Progress,
    on_text: OnText,
    cancelled: IsCancelled,
) -> Generated:
    evidence, recipe, text = request.evidence, request.recipe, output.text
    said, given = list[Statement](), output.input
    if recipe.writes_a_title(evidence.task):
        said = extraction.statements(evidence, recipe, written=text)
        text = " ".join(each.text for each in said)
    elif recipe.method in ("rewrite", "title"):
        text = without_loops(text, evidence.first_sentence)
    elif recipe.method == "extract":
        said = _statements(request)
        text, retrieved = " ".join(each.text for each in said), [each.source for each in said]
        given = "\n".join(dict.fromkeys(line for each in said for line in grounds_in_words(each, evidence.rows)))
    if on_text:
        on_text(text)
    signature = recipe.signature | (Signature() if request.sentences is None else _PICKED) | output.ran_on
    scores = None
    if reference := " ".join(request.reference).strip():
        metrics = load_metrics(progress, cancelled)
        scores = metrics.scores(text, reference)
        signature |= metrics.signature
    return Generated(
        recipe=recipe.name,
        model=recipe.model,
        task=evidence.task,
        signature=signature,
        retrieved=tuple(retrieved),
        input=given,
        text=text,
        scores=scores,
        unsupported_numbers=unsupported_numbers(text, evidence),
        grounds=said,
        why_empty=None if text.strip() else _why_empty(request),
    )


def _why_empty(request: Request) -> str:
    evidence, recipe = request.evidence, request.recipe
    if recipe.model and not recipe.writes_a_title(evidence.task):
        return "The model wrote nothing new."
    if request.sentences is not None:
        return "No sentence was picked."
    if not (evidence.page_sentences or evidence.paper_sentences or evidence.notes):
        return "None of the paper's text is in the project, and the cells alone give nothing to say."
    return (
        "No sentence of the paper could be confirmed to be about this table, and the cells alone give nothing to say."
    )
