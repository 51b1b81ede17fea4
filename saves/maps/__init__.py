"""Maps as files: the readers, the import, the exports and the starter world's map."""
