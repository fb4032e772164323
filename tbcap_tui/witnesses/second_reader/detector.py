"""Table Transformer (Smock et al., 2022), in the model's process: from a picture to labelled boxes."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL.Image import Image
from safetensors.torch import load_file
from torch.nn.utils import fuse_conv_bn_weights
from transformers import AutoConfig, ResNetConfig, TableTransformerConfig, TableTransformerForObjectDetection

from tbcap_tui.errors import TbcapError
from tbcap_tui.models.gpu import OUT_OF_MEMORY, has_usable_gpu
from tbcap_tui.models.messages import Notice, Send
from tbcap_tui.witnesses.second_reader.sighting import Seen

_MEAN, _SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)  # of ImageNet, as in its training
_LEAST_SCORE = 0.3
_NORM_EPSILON = 1e-5


class Detector:
    def __init__(self, model: str, folder: Path, needs: set[str], send: Send) -> None:
        """`needs` are labels that it must know."""
        config = AutoConfig.from_pretrained(folder)
        if not isinstance(config, TableTransformerConfig) or not needs <= {*(config.id2label or {}).values()}:
            raise TbcapError(f"{model} is not a Table Transformer that finds a {' and a '.join(sorted(needs))}.")
        self._network = _quickened(_loaded(folder, config))
        self._notify: Callable[[str], None] = lambda text: send(Notice(text))
        self._device = "cuda" if has_usable_gpu(self._notify) else "cpu"

    def boxes(self, picture: Image) -> list[Seen]:
        """As shares of the picture's sides."""
        pixels = (np.asarray(picture.convert("RGB"), np.float32) / 255 - _MEAN) / _SPREAD
        batch = torch.from_numpy(pixels.astype(np.float32))[None].permute(0, 3, 1, 2)
        try:
            output = self._run(batch)
        except torch.OutOfMemoryError:
            self._notify(OUT_OF_MEMORY)
            self._device = "cpu"
            output = self._run(batch)
        scores, kinds = output.logits[0].softmax(-1).max(-1)
        labels = self._network.config.id2label  # the one class beyond them is "nothing"
        return [
            Seen(labels[kind], score, (x - wide / 2, y - tall / 2, x + wide / 2, y + tall / 2))
            for score, kind, (x, y, wide, tall) in zip(
                scores.tolist(), kinds.tolist(), output.pred_boxes[0].tolist(), strict=True
            )
            if kind in labels and score >= _LEAST_SCORE
        ]

    def _run(self, batch: torch.Tensor) -> Any:
        self._network.to(self._device)
        with torch.inference_mode():
            return self._network(batch.to(self._device))


def _loaded(folder: Path, config: Any) -> Any:
    """The older models name timm's ResNet-18. transformers has the same network, and needs no torchvision for it."""
    if getattr(config.backbone_config, "backbone", None) != "resnet18":
        return TableTransformerForObjectDetection.from_pretrained(folder, config=config)
    config.backbone_config = ResNetConfig(depths=[2] * 4, hidden_sizes=[64, 128, 256, 512], layer_type="basic")
    weights = {_renamed(name): values for name, values in load_file(folder / "model.safetensors").items()}
    return TableTransformerForObjectDetection.from_pretrained(None, config=config, state_dict=weights)


def _renamed(name: str) -> str:
    parts = {"conv": "convolution", "bn": "normalization"}
    name = re.sub(r"model\.(conv|bn)1", lambda found: f"model.embedder.embedder.{parts[found[1]]}", name)
    name = re.sub(r"layer(\d)\.", lambda found: f"encoder.stages.{int(found[1]) - 1}.layers.", name)
    name = re.sub(r"(conv|bn)(\d)", lambda found: f"layer.{int(found[2]) - 1}.{parts[found[1]]}", name)
    return name.replace("downsample.0", "shortcut.convolution").replace("downsample.1", "shortcut.normalization")


def _quickened(network: Any) -> Any:
    """Folding each normalisation into its convolution, with channels last, saves a sixth of the time."""
    for layer in [layer for layer in network.modules() if hasattr(layer, "convolution")]:
        conv, norm = layer.convolution, layer.normalization
        conv.weight, conv.bias = fuse_conv_bn_weights(
            conv.weight, conv.bias, norm.running_mean, norm.running_var, _NORM_EPSILON, norm.weight, norm.bias
        )
        layer.normalization = torch.nn.Identity()
    return network.eval().to(memory_format=torch.channels_last)
