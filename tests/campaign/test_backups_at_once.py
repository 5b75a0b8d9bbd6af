"""Two programs that make the day's first backup at the same moment."""

from tests.helpers import do
from woundbook import Campaign
from woundbook.campaign import backups
from woundbook.campaign.file import File


def test_the_one_that_comes_second_still_succeeds(campaign, monkeypatch):
    publish = backups.publish

    def beaten_to_it(*given, **named):
        monkeypatch.setattr(backups, "publish", publish)
        backups.back_up(File(campaign.path))
        publish(*given, **named)

    campaign.play(do("hit", "Vex", damage=9))
    monkeypatch.setattr(backups, "publish", beaten_to_it)
    campaign.backups.save_now()
    assert campaign.backups.problem == ""
    [made] = (campaign.path.parent / backups.AUTOMATIC).glob("*.woundbook")
    with Campaign(made) as copy:
        assert copy.status() == campaign.status()
