"""Ordinary dice, such as 2d6+1: reading them, rolling them, and their exact odds."""
