"""The house rules."""

from typing import Annotated, Literal

from pydantic import Field

from woundbook import authoring
from woundbook.authoring import Count, Listed


class Options(authoring.Options):
    full_rules: bool = Field(
        default=True,
        description="Off, abilities, Salvo and all traits but Brutal are left to the GM (W27).",
    )
    minimum_resilience: Count = Field(default=0, description="AP takes Resilience no lower (W3).")
    annihilation: Annotated[Literal["wounds", "damage"], Listed] = Field(
        default="wounds", description="What Annihilation counts (W6)."
    )
    critical_table: bool = Field(default=True, description="Roll for a critical's effect (W5).")
    regroup_roll: bool = Field(default=False, description="The medic rolls in a Regroup (W17).")
