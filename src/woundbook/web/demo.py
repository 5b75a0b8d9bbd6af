"""A party in mid-fight, for trying the table."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.demo import prepare_demo
from woundbook.campaign.file import SUFFIX
from woundbook.core.registry import game_named


@contextmanager
def demo_campaign(game: str) -> Iterator[Campaign]:
    """The game's example, in a file that is removed afterwards."""
    example = game_named(game).example
    with (
        TemporaryDirectory() as folder,
        Campaign.create_from(Path(folder, f"demo{SUFFIX}"), example) as campaign,
    ):
        prepare_demo(campaign)
        yield campaign
