"""Uses a GPU where torch can, and the CPU where it cannot."""

from collections.abc import Callable

import torch

OUT_OF_MEMORY = "The GPU ran out of memory, so the CPU takes over."


def has_usable_gpu(notify: Callable[[str], None]) -> bool:
    """torch finds a card that it has no kernels for, and fails only at the first sum."""
    if not torch.cuda.is_available():
        return False
    try:
        (torch.ones(2, 2, device="cuda") @ torch.ones(2, 2, device="cuda")).sum().item()
    except (RuntimeError, AssertionError) as error:
        reason = str(error).strip().partition("\n")[0]
        notify(f"This torch cannot use the GPU, so the CPU takes over: {reason}")
        return False
    return True
