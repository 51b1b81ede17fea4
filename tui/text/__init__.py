"""Lines, listings and phrases, which the screens and the command line share."""
