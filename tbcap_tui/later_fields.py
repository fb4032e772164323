"""Fields that a record gained after format 1, which took a field of the same name for the user's own."""

from pydantic import ValidationError, ValidationInfo, ValidatorFunctionWrapHandler, WrapValidator

FIXED_TYPES = {"users' own": False}  # as a context of validation


def _or_the_users_own(value: object, validate: ValidatorFunctionWrapHandler, info: ValidationInfo) -> object:
    try:
        return validate(value)
    except ValidationError:
        return None if info.context == FIXED_TYPES else value


LATER = WrapValidator(_or_the_users_own)
