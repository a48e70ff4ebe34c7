test('compare-paired-results',
  executable('test_paired_results', 'test_paired_results.c', link_with: result_examples,
    dependencies: [core_dep, cmocka], build_by_default: false),
  env: test_env)

foreach topic : ['formats', 'help', 'matching', 'policy', 'published', 'recipe', 'recorded',
  'renames', 'verdicts']
  test('compare-' + topic, bash, args: files(topic + '.sh'), env: test_env, protocol: 'tap',
    depends: [warpmark, host_benchmarks, rewrite], timeout: 120)
endforeach
