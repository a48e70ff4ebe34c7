cmocka = dependency('cmocka', method: 'pkg-config', required: false, disabler: true)
bash = find_program('bash')

test_env = {
  'WARPMARK': warpmark.full_path(),
  'WARPMARK_BUILD': meson.project_build_root(),
  'WARPMARK_SOURCE': meson.project_source_root(),
  'WARPMARK_COMPILER_OPTIONS': '-Doptimization=@0@ -Ddebug=@1@ -Dwerror=@2@'.format(
    get_option('optimization'), get_option('debug'), get_option('werror')),
}

# Building needs no cmocka, but testing does. The disabler drops the unit tests silently, so this
# test fails in their place.
if is_disabler(cmocka)
  test('unit tests', bash, protocol: 'tap', args: ['-c',
    'echo 1..1; echo "not ok 1 - this build was configured without cmocka; run scripts/test"'])
endif

# These two come first, since the other folders use their libraries.
first_folders = ['results', 'mock']
foreach folder : first_folders
  subdir(folder)
endforeach

# Any other folder with a meson.build is found when the build is configured.
foreach file : run_command(bash, '-c', 'cd "$0" && echo */meson.build', meson.current_source_dir(),
    check: true).stdout().split()
  if fs.parent(file) not in first_folders
    subdir(fs.parent(file))
  endif
endforeach
