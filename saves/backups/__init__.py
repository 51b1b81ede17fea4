"""Checking, backing up, restoring and recovering."""
