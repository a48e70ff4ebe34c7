shard_sources = files('agreement.c', 'merge.c')
