mock_kernel = shared_module('kernel', 'kernel.c', name_prefix: '', include_directories: internal_includes)

foreach name : ['python', 'google', 'wheel']
  test('kinds ' + name, bash, args: files(name + '.sh'), env: test_env, protocol: 'tap',
    depends: [program, mock_gpu, mock_kernel], timeout: 600,
    suite: name == 'google' ? [] : ['slow'])
endforeach
