"""A model behind an OpenAI-compatible server."""

import os
from collections.abc import Callable

import openai

from tbcap_tui.captioning.models.messages import Answer, Job, Message, ModelChoice, Output, Step, TextSoFar
from tbcap_tui.captioning.recipes import API_KEY_VARIABLE
from tbcap_tui.captioning.signature import Signature
from tbcap_tui.errors import TbcapError

_RETRIES = 3  # by the client: after a time-out, a 429 or a 5xx, with back-off and Retry-After
_TRIES_FOR_TEXT = 2
_LONGEST_INPUT = 4000  # characters, as the server's tokenizer is unknown: about what a local model is given


class _Unanswered(TbcapError):
    """This prompt failed, while the next may not."""


class ServerModel:
    def __init__(self, choice: ModelChoice, send: Callable[[Message], None]) -> None:
        self._choice, self._send = choice, send
        # Not OPENAI_API_KEY, which would hand the user's OpenAI key to whichever server was named.
        self._key = os.environ.get(API_KEY_VARIABLE, "").strip()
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
                self._send(
                    Answer(number, Output(text, self._reply(text, job), Signature.of(kind="chat", ran="server")))
                )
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

    def _stream(self, text: str, job: Job) -> str:
        reply, pieces, is_finished = "", 0, False
        with self._client.chat.completions.create(
            model=self._choice.model,
            messages=[{"role": "user", "content": text.encode(errors="replace").decode()}],
            temperature=0,
            max_tokens=job.max_new_tokens,
            stream=True,
        ) as stream:
            for choice in (choice for chunk in stream for choice in chunk.choices or ()):
                is_finished = is_finished or bool(choice.finish_reason)
                if choice.delta and choice.delta.content:
                    reply, pieces = reply + choice.delta.content, pieces + 1
                    if job.streamed:
                        self._send(Step("Generating", min(pieces, job.max_new_tokens), job.max_new_tokens))
                        self._send(TextSoFar(" ".join(reply.split())))
        if reply.strip() and not is_finished:
            raise _Unanswered(f"{self._choice.server} broke off its reply.")
        return " ".join(reply.split())

    def _explained(self, error: Exception) -> TbcapError:
        server, model = self._choice.server, self._choice.model
        said = " ".join(str(error).split())
        said = (said.replace(self._key, "***") if self._key else said)[:200]
        if isinstance(error, openai.APITimeoutError) or "Timeout" in type(error).__name__:
            return TbcapError(f"{server} was silent for {self._choice.timeout:g} seconds. A longer --timeout may help.")
        match error:
            case openai.APIConnectionError():
                return TbcapError(f"Cannot reach {server}. Is the server running?")
            case openai.AuthenticationError() | openai.PermissionDeniedError():
                return TbcapError(f"{server} refused the key. Set {API_KEY_VARIABLE} to one that it accepts.")
            case openai.RateLimitError():
                return TbcapError(f"{server} is still busy (429) after {_RETRIES + 1} tries. Try again later.")
            case openai.NotFoundError():
                return TbcapError(f"{server} has no model {model}, or the URL is wrong: most end in /v1.")
            case openai.BadRequestError():
                return _Unanswered(f"{server} refused the request: {said}")
        return TbcapError(f"{server} failed: {said}")
