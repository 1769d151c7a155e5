"""The types that the parts of a recipe share."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

from autotune import plan
from autotune.plan import canonical

Layout = Annotated[plan.Layout, BeforeValidator(canonical)]
Precision = Annotated[plan.Precision, BeforeValidator(canonical)]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=0)]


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


class Data(BaseModel):
    """A part of a recipe. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid")
