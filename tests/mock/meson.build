mock_gpu = [shared_module('backend', 'backend.c', device_sources, name_prefix: '',
  include_directories: internal_includes, dependencies: libm)]
foreach name, changed : {'original': 0, 'changed': 1}
  mock_gpu += shared_module(name, 'module.c', name_prefix: '', include_directories: internal_includes,
    c_args: ['-Wno-missing-field-initializers', '-DCHANGED=@0@'.format(changed)])
endforeach
mock_gpu += executable('stock', 'stock.c')

test('mock gpu', bash, args: files('gates.sh'), env: test_env, protocol: 'tap',
  depends: [warpmark, mock_gpu], timeout: 120)
