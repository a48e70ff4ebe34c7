cmocka = dependency('cmocka', required: false, disabler: true)
bash = find_program('bash')

test_env = {
  'WARPMARK': warpmark.full_path(),
  'WARPMARK_BUILD': meson.project_build_root(),
  'WARPMARK_SOURCE': meson.project_source_root(),
  'WARPMARK_COMPILER_OPTIONS': '-Doptimization=@0@ -Ddebug=@1@ -Dwerror=@2@'.format(
    get_option('optimization'), get_option('debug'), get_option('werror')),
}

# The disabler drops the unit tests without a word, so their absence is reported here.
if is_disabler(cmocka)
  test('unit tests', bash, args: ['-c', 'echo "1..1"; echo "ok 1 # SKIP cmocka is not installed"'],
    protocol: 'tap')
endif

subdir('results')
subdir('compare')
subdir('report')
subdir('harness')
subdir('mock')
subdir('types')
subdir('algorithms')
subdir('native')
subdir('project')
subdir('nvbench')
subdir('history')
subdir('policy')
subdir('code')
subdir('explain')
subdir('packaging')
