test('explanations', bash, args: files('recorded.sh'), env: test_env, protocol: 'tap',
  depends: warpmark)
