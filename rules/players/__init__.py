"""What players know. All that they are shown is made from `projection.py`, in the types of `view.py`."""
