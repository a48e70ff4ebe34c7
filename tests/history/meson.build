foreach name : ['steps', 'search']
  test('history ' + name, executable('test_' + name, 'test_' + name + '.c',
    dependencies: [core_dep, cmocka]), timeout: 120)
endforeach

foreach name : ['store', 'findings', 'drift', 'branches', 'import', 'migration', 'bisect']
  test('history ' + name, bash, args: files(name + '.sh'), env: test_env, protocol: 'tap',
    depends: [warpmark, mock_gpu], timeout: 600, suite: name == 'bisect' ? ['slow'] : [])
endforeach

test('history of random repositories', find_program('python3'),
  args: files('random_repositories.py'), env: test_env, protocol: 'tap', depends: warpmark,
  timeout: 300)
