"""A model behind an OpenAI-compatible server."""

import os
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import openai

from tbcap_tui.captioning.models.messages import Answer, Job, Message, ModelChoice, Output, TextSoFar
from tbcap_tui.captioning.recipes import API_KEY_VARIABLE
from tbcap_tui.captioning.signature import Signature
from tbcap_tui.errors import TbcapError
from tbcap_tui.models.messages import Step
from tbcap_tui.plain import duration

_RETRIES = 3  # by the client: after a time-out, a 429 or a 5xx, with back-off and Retry-After
_TRIES_FOR_TEXT = 2
_LONGEST_WAIT_SECONDS = 120  # that the client honours
_REFUSALS_OF_A_PROMPT = (400, 413, 422)
# Servers invent names for their failures, so it is the other endings that are listed.
_FINISHED = ("stop", "eos", "eos_token", "end", "end_turn", "stop_sequence", "complete")
_AT_THE_LIMIT = ("length", "max_tokens", "model_length")
_LONGEST_INPUT = 4000  # characters, as the server's tokenizer is unknown: about what a local model is given


# A chat template may have opened the thought, and the limit may have cut it off.
_TAG = r"(?:\w+:)?(?:think(?:ing)?|thought|reasoning)"
_OPENING = rf"[<◁\[]{_TAG}[>▷\]]|<\|channel\|>analysis"
_END_OF_THOUGHT = re.compile(rf"[<◁\[]/{_TAG}[>▷\]]|<\|channel\|>final<\|message\|>", re.I)
_THOUGHT = re.compile(rf"(?is)^.*(?:{_END_OF_THOUGHT.pattern})|(?:{_OPENING}).*")
# Where both happen, no tag is left, and only its voice tells a thought from a caption.
_THINKS_ALOUD = re.compile(
    r"(?i)^\W*(?:(?:ok(?:ay)?|alright|hmm+|so|well|first)[,.]|thinking\b|we (?:need|are asked|have to|must)\b)"
    r"|\b(?:the user (?:wants|asks|asked|needs|provided|is asking)|let me|let[’']s|I (?:need|should|have to|must|will)"
    r"|(?:a|the) caption (?:should|for|of))\b"
)


class _Unanswered(TbcapError):
    """This prompt failed, while the next may not."""


class ServerModel:
    def __init__(self, choice: ModelChoice, send: Callable[[Message], None]) -> None:
        self._choice, self._send = choice, send
        # Not OPENAI_API_KEY, which would hand the user's OpenAI key to whichever server was named.
        self._key = os.environ.get(API_KEY_VARIABLE, "").strip()
        if urlsplit(choice.server or "").hostname != "api.openai.com":
            # The client would send the user's organisation, project and headers. This process runs nothing else.
            for name in [name for name in os.environ if name.upper().startswith("OPENAI_")]:
                del os.environ[name]
        self._limit_name, self._is_greedy = "max_tokens", True
        self._has_closed_a_thought = False
        self._client = openai.OpenAI(
            base_url=choice.server, api_key=self._key or "none", timeout=choice.timeout, max_retries=_RETRIES
        )

    def answer(self, job: Job) -> None:
        for number, prompt in enumerate(job.prompts):
            try:
                text = prompt.fitted(lambda shorter: len(shorter.text("chat")) <= _LONGEST_INPUT).text("chat")
            except TbcapError as error:
                self._send(Answer(number, str(error)))
                continue
            try:
                reply, ran_on = self._reply(text, job), Signature.of(kind="chat", ran="server")
                ran_on |= Signature() if self._is_greedy else Signature.of(temperature="the server's")
                self._send(Answer(number, Output(text, reply, ran_on)))
            except _Unanswered as error:
                self._send(Answer(number, str(error)))

    def _reply(self, text: str, job: Job) -> str:
        for _ in range(_TRIES_FOR_TEXT):
            try:
                if reply := self._stream(text, job):
                    return reply
            except _Unanswered:
                raise
            except Exception as error:  # Once a stream is open, the client lets its HTTP library's errors through.
                raise self._explained(error) from error
        raise _Unanswered(f"{self._choice.server} sent an empty reply, {_TRIES_FOR_TEXT} times.")

    def _open(self, text: str, job: Job) -> Any:
        """OpenAI's reasoning models refuse two settings that other servers need, and name the one that they refuse."""
        settings: dict[str, Any] = {self._limit_name: job.max_new_tokens} | (
            {"temperature": 0} if self._is_greedy else {}
        )
        turns: Any = [{"role": "user", "content": text.encode(errors="replace").decode()}]
        try:
            return self._client.chat.completions.create(
                model=self._choice.model, messages=turns, stream=True, extra_body=settings
            )
        except openai.BadRequestError as error:
            if "max_tokens" in settings and "max_completion_tokens" in str(error):
                self._limit_name = "max_completion_tokens"
            elif self._is_greedy and "temperature" in str(error):
                self._is_greedy = False
            else:
                raise
        return self._open(text, job)

    def _stream(self, text: str, job: Job) -> str:
        raw, reply, pieces, has_reasoned, ending, server = "", "", 0, False, None, self._choice.server
        with self._open(text, job) as stream:
            for choice in (choice for chunk in stream for choice in chunk.choices or ()):
                ending, delta = ending or choice.finish_reason, choice.delta
                content, is_thought = _text_of(getattr(delta, "content", None))
                has_reasoned |= is_thought or any(
                    getattr(delta, name, None) for name in ("reasoning_content", "reasoning")
                )
                if content:
                    raw, pieces = raw + content, pieces + 1
                    reply = " ".join(_THOUGHT.sub("", raw).split())
                    if job.streamed:
                        self._send(Step("Generating", min(pieces, job.max_new_tokens), job.max_new_tokens))
                        self._send(TextSoFar(reply))
        ending = str(ending or "").lower()
        ending = "length" if ending in _AT_THE_LIMIT else ending
        if ending == "content_filter":
            raise _Unanswered(f"{server} cut its reply off with a content filter.")
        if ending not in ("", "length", *_FINISHED):
            raise _Unanswered(f"{server} broke off its reply ({ending[:40]}).")
        is_closed = bool(_END_OF_THOUGHT.search(raw))
        self._has_closed_a_thought |= is_closed
        if ending == "length" and not (is_closed or has_reasoned):
            reply = "" if self._has_closed_a_thought or _THINKS_ALOUD.search(reply) else reply
        if raw.strip() and not ending:
            raise _Unanswered(f"{server} broke off its reply.")
        if not reply and (has_reasoned or raw.strip() or ending == "length"):
            raise _Unanswered(
                f"{self._choice.model} spent its reply on reasoning, and wrote no caption. "
                f"Raise --max-new-tokens from {job.max_new_tokens} to a few thousand, or turn its reasoning off."
            )
        return reply

    def _explained(self, error: Exception) -> TbcapError:
        server, model = self._choice.server, self._choice.model
        said = " ".join(str(error).split())
        said = (said.replace(self._key, "***") if self._key else said)[:200]
        if isinstance(error, openai.APITimeoutError) or "Timeout" in type(error).__name__:
            return TbcapError(f"{server} was silent for {self._choice.timeout:g} seconds. A longer --timeout may help.")
        match error:
            case openai.APIConnectionError():
                return TbcapError(f"Cannot reach {server}. Is the server running?")
            case openai.PermissionDeniedError():
                return TbcapError(f"{server} does not allow this account, or this region, to use {model} (403): {said}")
            case openai.APIError() if getattr(error, "status_code", 0) == 402 or "insufficient_quota" in str(
                error.body
            ):
                return TbcapError(
                    f"The account at {server} has used up its quota. Waiting will not help: check its billing."
                )
            case openai.APIStatusError() if wait := _long_wait(error):
                return TbcapError(f"{server} asks for a wait {wait}. The same command then goes on from here.")
            case openai.AuthenticationError():
                return TbcapError(f"{server} refused the key. Set {API_KEY_VARIABLE} to one that it accepts.")
            case openai.RateLimitError():
                return TbcapError(f"{server} is still busy (429) after {_RETRIES + 1} tries. Try again later.")
            case openai.NotFoundError():
                return TbcapError(f"{server} has no model {model}, or the URL is wrong: most end in /v1.")
            case openai.APIStatusError() if error.status_code in _REFUSALS_OF_A_PROMPT:
                return _Unanswered(f"{server} refused the request: {said}")
            case openai.APIError() if not isinstance(error, openai.APIStatusError):  # sent within the stream
                return _Unanswered(f"{server} broke off its reply: {said}")
        return TbcapError(f"{server} failed: {said}")


def _text_of(content: Any) -> tuple[str, bool]:
    """With whether reasoning came beside it. Some servers send a list of typed parts."""
    if not isinstance(content, list):
        return content if isinstance(content, str) else "", False
    parts = [part if isinstance(part, dict) else {"type": "text", "text": part} for part in content]
    texts = (part.get("text") for part in parts if part.get("type") == "text")
    return "".join(each for each in texts if isinstance(each, str)), any(part.get("type") != "text" for part in parts)


def _long_wait(error: openai.APIStatusError) -> str | None:
    """Retry-After holds seconds, or a date."""
    asked = error.response.headers.get("Retry-After", "")
    if re.fullmatch(r"[0-9.]{1,12}", asked):
        seconds = int(asked.partition(".")[0] or 0)
        return f"of {duration(seconds)}" if seconds > _LONGEST_WAIT_SECONDS else None
    return asked and f"until {asked[:40]}"
