kind_sources = files('kind.c', 'marks.c', 'module.c', 'nvbench.c', 'nvbench_listing.c', 'suite.c')
