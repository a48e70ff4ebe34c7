test('report-properties',
  executable('test_report_properties', 'test_properties.c', link_with: result_examples,
    dependencies: [core_dep, cmocka], build_by_default: false),
  env: test_env, timeout: 120)

foreach topic : ['facts', 'lineup', 'page', 'summary', 'workflow']
  test('report-' + topic, bash, args: files(topic + '.sh'), env: test_env, protocol: 'tap',
    depends: [warpmark, host_benchmarks], timeout: 240, suite: topic == 'page' ? 'slow' : [])
endforeach
