code_sources = []
