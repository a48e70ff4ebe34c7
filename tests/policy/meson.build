simulator = static_library('simulator', 'simulator.c', 'tables.c', dependencies: core_dep,
  build_by_default: false)
