statistics_sources = []
