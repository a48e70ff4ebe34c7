result_examples = static_library('result_examples', 'examples.c', 'assertions.c',
  dependencies: [core_dep, cmocka], build_by_default: false)

foreach topic : ['csv', 'json', 'markdown', 'samples', 'text']
  test('results-' + topic,
    executable('test_' + topic, 'test_@0@.c'.format(topic), link_with: result_examples,
      dependencies: [core_dep, cmocka], build_by_default: false),
    env: test_env)
endforeach

# scripts/fuzz links this with libFuzzer; building it here keeps it in step with the readers.
static_library('fuzz_target', 'fuzz.c', dependencies: core_dep)

rewrite = executable('rewrite', 'rewrite.c', dependencies: core_dep, build_by_default: false)
test('results-nvbench-scripts', bash, args: files('nvbench_scripts.sh'), env: test_env,
  protocol: 'tap', depends: [warpmark, host_benchmarks, rewrite], timeout: 120)
