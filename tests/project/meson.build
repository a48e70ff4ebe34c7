test('merging', executable('test_merge', 'test_merge.c', dependencies: [core_dep, cmocka]),
  env: test_env)

foreach name, suites : {
  'abi': [],
  'compile_time': [],
  'merge': [],
  'readme': [],
  'totals': [],
  'revisions': ['slow'],
  'slurm': ['slow'],
  'install': ['build', 'slow'],
  'modules': ['build', 'slow'],
  'scripts': ['build', 'slow'],
  'subproject': ['build', 'slow'],
  'targets': ['build', 'slow'],
}
  test(name, bash, args: files(name + '.sh'), env: test_env, protocol: 'tap',
    depends: [warpmark, host_benchmarks], suite: suites, timeout: 'slow' in suites ? 300 : 60,
    priority: suites.length())
endforeach
