test('explanations', bash, args: files('causes.sh'), env: test_env, protocol: 'tap',
  depends: warpmark)
