"""The UI's actions for dice."""

from tui.features.dice.forms import dice_form
from tui.shell.actions import Action
from tui.shell.feature import Feature

FEATURE = Feature(
    actions=[Action("dice", "Dice and odds: a pool, or any dice", dice_form, words="roll probability")]
)
