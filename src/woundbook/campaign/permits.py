from woundbook.campaign.performing import perform  # noqa: F401
