simulator = static_library('simulator', 'simulator.c', 'tables.c', dependencies: core_dep,
  build_by_default: false)
executable('study', 'study.c', link_with: simulator, dependencies: core_dep, build_by_default: false)

foreach name : ['ab', 'others']
  test('policy ' + name, executable('test_' + name, 'test_' + name + '.c', link_with: simulator,
    dependencies: [core_dep, cmocka]), env: test_env, timeout: 120)
endforeach
