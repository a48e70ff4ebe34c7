bisect_sources = []
