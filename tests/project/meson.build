test('totals', bash, args: files('totals.sh'), env: test_env, protocol: 'tap')

foreach name : ['modules', 'targets']
  test(name, bash, args: files(name + '.sh'), env: test_env, protocol: 'tap', depends: warpmark,
    suite: ['build', 'slow'], timeout: 300)
endforeach
