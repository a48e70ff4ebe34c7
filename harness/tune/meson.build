tune_sources = []
