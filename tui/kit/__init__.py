"""The drawing kit: a canvas, an editor, rows and dialogs. It knows nothing of the game."""
