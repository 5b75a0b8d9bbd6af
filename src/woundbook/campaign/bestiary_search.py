from woundbook.campaign.bestiary import *  # noqa: F403
