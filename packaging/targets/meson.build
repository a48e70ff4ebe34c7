# The Ninja targets for the modules in the list `warpmark_benchmarks`. Meson has no functions, so
# a project with warpmark as a subproject enters this folder itself, and gets the same targets.
# That is why every name here has a prefix.

if meson.project_name() == 'warpmark'
  wm_program = program
else
  wm_program = subproject('warpmark').get_variable('program')
endif

wm_builds = {'all-benches': wm_program}
wm_runs = {}
foreach wm_module : warpmark_benchmarks
  wm_groups = [wm_module.name(), 'all-benches']
  wm_run_names = ['all']
  wm_parts = wm_module.name().split('.bench.')
  if wm_parts.length() > 1
    wm_algorithm = wm_parts[1].split('.')[0]
    wm_groups += ['bench-' + wm_algorithm, wm_parts[0] + '.all.benches']
    wm_run_names += wm_algorithm
  else
    warning(wm_module.name(), 'lacks .bench. in its name, so warpmark finds it only by its path')
  endif
  foreach wm_name : wm_groups
    wm_builds += {wm_name: wm_builds.get(wm_name, []) + [wm_module]}
  endforeach
  foreach wm_name : wm_run_names
    wm_runs += {wm_name: wm_runs.get(wm_name, []) + [wm_module]}
  endforeach
endforeach

foreach wm_name, wm_targets : wm_builds
  alias_target(wm_name, wm_targets)
endforeach

# Ninja gives run targets the console, one at a time, so two never share the GPU.
foreach wm_name, wm_targets : wm_runs
  wm_results = meson.project_build_root() / 'results' / wm_name + '.json'
  run_target('run-' + wm_name, depends: wm_program,
    command: [wm_program[0], 'run', '--json', wm_results, wm_targets])
endforeach
