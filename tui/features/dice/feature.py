"""The UI's actions for dice."""

from tui.features.dice.forms import dice_form
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature

FEATURE = Feature(
    actions=[
        Action(
            HelpSection.CHASE,
            20,
            "dice",
            "Dice and odds: a pool, or any dice",
            dice_form,
            key="d",
            label="dice",
            words="roll probability",
        )
    ]
)
