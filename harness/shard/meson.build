shard_sources = []
