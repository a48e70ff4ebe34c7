project_sources = []
