"""All that is kept only so that what the first release stored still opens. It works on plain JSON."""

from typing import Any

from pydantic import BeforeValidator, ValidationError, ValidationInfo, ValidatorFunctionWrapHandler, WrapValidator

STORED = "stored"  # the kind of a doubt of which only the words were stored
OWN_BLEU = "4-gram-exp-smoothing"  # in the signature of a draft whose BLEU is to be scored again
WHOLE_PAPER = "paper"  # the scope of a draft whose basis hashes the paper's sentences, and not their digest
FIXED_TYPES = {"users' own": False}  # as a context of validation


def are_whole_records(stored: dict[Any, Any]) -> bool:
    """Whether a state holds its imported records as they came."""
    return any(isinstance(each, dict) and "id" in each for each in stored.values())


def _from_words(doubt: object) -> object:
    return {"kind": STORED, "detail": doubt} if isinstance(doubt, str) else doubt


def _or_the_users_own(value: object, validate: ValidatorFunctionWrapHandler, info: ValidationInfo) -> object:
    try:
        return validate(value)
    except ValidationError:
        return None if info.context == FIXED_TYPES else value


OR_WORDS = BeforeValidator(_from_words)
# For a field that a record gained later. An import took one of the same name for the user's own, of any type.
LATER = WrapValidator(_or_the_users_own)
