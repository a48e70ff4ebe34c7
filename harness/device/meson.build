device_sources = []
