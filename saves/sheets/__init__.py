"""Files of every format as rows of text, before anything is known of what they mean."""
