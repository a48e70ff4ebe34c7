policy_sources = []
