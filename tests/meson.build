cmocka = dependency('cmocka', required: false, disabler: true)
bash = find_program('bash')

test_env = {
  'WARPMARK': warpmark.full_path(),
  'WARPMARK_BUILD': meson.project_build_root(),
  'WARPMARK_SOURCE': meson.project_source_root(),
}

subdir('results')
subdir('compare')
subdir('report')
subdir('harness')
subdir('algorithms')
subdir('native')
subdir('project')
