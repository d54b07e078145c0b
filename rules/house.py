"""House rules: each book lists its own as the fields of one model."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field


class HouseRules(BaseModel):
    """Fields are named with dashes at the table: `mishap_wait` is `mishap-wait`."""

    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, alias_generator=lambda name: name.replace("_", "-")
    )


class TableRules(HouseRules):
    trust: Literal["open", "strict"] = Field(
        default="open", description="Whether players are taken at their word"
    )
    mishap_wait: Literal["none", "forever"] | Annotated[float, Field(ge=0, le=8760)] = Field(
        default=12, description="Hours until a proposed mishap stands without the GM"
    )
