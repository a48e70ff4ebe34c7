test('flags', bash, args: files('flags.sh'), env: test_env, protocol: 'tap', timeout: 120,
  depends: [warpmark, mock_gpu, shared_module('varying', 'varying.c', name_prefix: '',
    include_directories: internal_includes, c_args: '-Wno-missing-field-initializers')])
