foreach name : ['causes', 'recorded']
  test('explain ' + name, bash, args: files(name + '.sh'), env: test_env, protocol: 'tap',
    depends: warpmark)
endforeach
