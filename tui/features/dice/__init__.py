"""Dice rolled for their own sake: a pool such as 5k3, or ordinary dice such as 2d6+1."""
