"""The types that the parts of a recipe share."""

from itertools import islice
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    PlainSerializer,
    model_validator,
)
from pydantic_core import CoreSchema

from autotune import plan
from autotune.plan import canonical

Layout = Annotated[plan.Layout, BeforeValidator(canonical)]
Precision = Annotated[plan.Precision, BeforeValidator(canonical)]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=0)]

NO_LONGER_READ = "Written by formats 1 and 2, and no longer read."
_MOST_KEYS = 100  # Far more than any part has, so that some of them are unknown.


def _split_form(value: object) -> object:
    if not isinstance(value, str):
        return value
    if len(words := value.split()) != 2:
        raise ValueError("write a layout and a precision, such as 'nhwc bf16'")
    return tuple(map(canonical, words))


# Written as two words, such as "nhwc bf16".
Form = Annotated[
    plan.Form, BeforeValidator(_split_form, json_schema_input_type=str), PlainSerializer(str, return_type=str)
]


def _stop_at_first_fault(schema: object) -> None:
    """Put `FailFast` on every list and mapping within a schema of pydantic's, unless a validator wraps it."""
    if isinstance(schema, dict) and schema.get("type") == "function-wrap":
        return
    if isinstance(schema, dict) and schema.get("type") in ("list", "dict"):
        schema["fail_fast"] = True
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        _stop_at_first_fault(part)


class Data(BaseModel):
    """A part of a recipe. An unknown key is an error.

    A fault takes a thousand times the memory of its text, so only the first few of a file are collected.
    """

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _with_few_unknown_keys(cls, value: object) -> object:
        if isinstance(value, dict) and len(value) > _MOST_KEYS:
            return dict(islice(value.items(), _MOST_KEYS))
        return value

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler, /) -> CoreSchema:
        schema = handler(source)
        _stop_at_first_fault(handler.resolve_ref_schema(schema))
        return schema
