from woundbook.campaign.edit_effects import *  # noqa: F403
