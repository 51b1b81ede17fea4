"""The command line. It never imports Textual, unless it is asked to open the UI."""
