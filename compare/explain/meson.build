explain_sources = []
