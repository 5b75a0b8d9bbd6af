from tests.helpers import do


def test_the_gms_dice_can_be_rolled_while_the_gms_choices_are_asked(campaign):
    campaign.set_dice_setting("own_dice")
    choice = campaign.begin(do("hit", "Ork", damage=20, ed=2), roll="table").question
    assert choice.name == "use_determination"
    assert campaign.answer(choice.id, "yes").do == "hit"
    assert campaign.waiting() == []

    choice = campaign.begin(do("hit", "Vex", damage=13), roll="table").question
    assert campaign.answer(choice.id, "yes").question.dice == "4d6"
