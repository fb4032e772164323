"""Turns prompts into one model's tokens, and back. Generation and training share it, so their inputs agree."""

from pathlib import Path
from typing import Any

from transformers import AutoConfig, AutoTokenizer

from tbcap_tui.captioning.models.engines import TokenIds, end_tokens
from tbcap_tui.captioning.models.spelling import Spelling
from tbcap_tui.captioning.prompts import Prompt
from tbcap_tui.captioning.recipes import ModelKind
from tbcap_tui.errors import TbcapError

# Longer inputs cost a CPU minutes, and a table's first rows say what it is about.
_LONGEST_INPUT = 1024


class Codec:
    def __init__(self, name: str, folder: Path) -> None:
        self._name = name
        self.config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        self.tokenizer: Any = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        self.kind = self._find_kind()
        self.ends = end_tokens(folder, self.tokenizer)
        self._spelling = Spelling(lambda text: self._decode(self.tokenizer.encode(text, add_special_tokens=False)))

    def room_for_input(self, max_new_tokens: int) -> int:
        limits = [getattr(self.config, name, None) for name in ("n_positions", "max_position_embeddings")]
        context: int = min(limit for limit in [*limits, self.tokenizer.model_max_length] if limit)
        room = context if self.kind == "encoder-decoder" else context - max_new_tokens
        if room < 1:
            raise TbcapError(
                f"{self._name} holds {context} tokens in all, so it cannot write {max_new_tokens} new ones."
            )
        return min(room, _LONGEST_INPUT)

    def fitted_text(self, prompt: Prompt, room: int) -> str:
        return self._text(prompt.fitted(lambda shorter: len(self.encode(self._text(shorter))) <= room))

    def encode(self, text: str) -> TokenIds:
        # A chat template has written its special tokens already.
        return list(self.tokenizer.encode(text, add_special_tokens=self.kind != "chat"))

    def encode_reply(self, prompt: Prompt, text: str, most: int) -> TokenIds:
        """One that is cut short gets no end token, as that would teach the model to stop in mid-sentence."""
        text = " " * (self.kind == "causal") + self._spelt(prompt, text)
        tokens, end = self.tokenizer.encode(text, add_special_tokens=False), self.tokenizer.eos_token_id
        return [*tokens, *(self.ends[:1] if end is None else [end])][:most]

    def decode_reply(self, prompt: Prompt, tokens: TokenIds) -> str:
        text = self._decode(tokens)
        return " ".join((self._spelling.unspelt(text) if prompt.instructed else text).split())

    def _decode(self, tokens: TokenIds) -> str:
        return str(self.tokenizer.decode(tokens, skip_special_tokens=True))

    def _spelt(self, prompt: Prompt, text: str) -> str:
        """The paper's recipes lose such signs, as the paper did."""
        return self._spelling.spelt(_encodable(text)) if prompt.instructed else _encodable(text)

    def _find_kind(self) -> ModelKind:
        if self.config.is_encoder_decoder:
            return "encoder-decoder"
        architectures = self.config.architectures or []
        if architectures and not any(
            name.endswith(("CausalLM", "LMHeadModel", "Generation")) for name in architectures
        ):
            raise TbcapError(f"{self._name} is a {architectures[0]}, which does not generate text.")
        return "chat" if self.tokenizer.chat_template else "causal"

    def _text(self, prompt: Prompt) -> str:
        text = self._spelt(prompt, prompt.text(self.kind))
        if self.kind == "chat":
            turns = [{"role": "user", "content": text}]
            text = self.tokenizer.apply_chat_template(turns, tokenize=False, add_generation_prompt=True)
        return text


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()  # A lone surrogate stops the tokenizer.
