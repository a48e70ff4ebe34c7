history_sources = []
