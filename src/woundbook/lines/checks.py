"""The first name of `Seat.vet`."""

from woundbook.campaign.seat import Seat

check_first = Seat.vet
