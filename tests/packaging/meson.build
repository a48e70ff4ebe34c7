foreach name : ['conda', 'debian', 'toolkits']
  test('packaging ' + name, bash, args: files(name + '.sh'), env: test_env, protocol: 'tap',
    suite: ['build', 'slow'], depends: warpmark, timeout: 300, priority: 3)
endforeach

# These time things, so they have the machine to themselves.
test('faults', bash, args: files('faults.sh'), env: test_env, protocol: 'tap',
  suite: ['build', 'slow'], is_parallel: false, priority: -1, timeout: 600)
