foreach name : ['command', 'cache', 'loading', 'action']
  test('daily ' + name, bash, args: files(name + '.sh'), env: test_env, protocol: 'tap',
    depends: program, suite: ['slow'], timeout: 300, priority: 1)
endforeach
