# Every benchmark and every target that names benchmarks, from the one list in list/.
# For tests: `benchmarks` maps names to modules, and `host_benchmarks` lists the host modules.

algorithms = {}
if fs.exists('list/meson.build')
  subdir('list')
endif

# kernels/ defines native_kernels, the static library that native benchmarks link.
native_kernels = []
if have_cuda and fs.exists('kernels/meson.build')
  subdir('kernels')
endif

families = {}
foreach family : ['thrust', 'cub', 'native', 'host']
  if get_option(family) and (have_cuda or family == 'host')
    families += {family: []}
  endif
endforeach

benchmarks = {}
all_modules = []
runs = {}
foreach algorithm, implementations : algorithms
  if not fs.exists(algorithm / 'problem.c')
    continue
  endif
  problem = static_library(algorithm + '_problem', algorithm / 'problem.c', c_args: module_c_args,
    include_directories: internal_includes, gnu_symbol_visibility: 'hidden',
    build_by_default: false).extract_all_objects(recursive: false)
  check = []
  if have_cuda and fs.exists(algorithm / 'check.cu')
    check = custom_target(input: algorithm / 'check.cu', output: algorithm + '_check.o',
      depfile: algorithm + '_check.d', command: nvcc_compile)
  endif

  modules = []
  foreach implementation : implementations
    family = implementation.split('.')[0]
    variant = implementation.split('.')[1]
    # An unknown family is no option, and so stops the build here.
    if not get_option(family) or family not in families
      continue
    endif
    name = '.'.join([family, 'bench', algorithm, variant, 'base'])
    source = algorithm / family + '_' + variant + (family == 'host' ? '.c' : '.cu')
    if not fs.exists(source)
      continue
    endif

    if family == 'host'
      module = shared_module(name, source, objects: problem, kwargs: host_module)
    else
      native = family == 'native'
      object = custom_target(input: source, output: name + '.o', depfile: name + '.d',
        command: nvcc_compile + (native ? [] : cccl_includes))
      module = shared_module(name, object, check, objects: problem, build_by_default: false,
        link_with: native ? native_kernels : [], kwargs: module_kinds[native ? 'cuda' : 'cccl'])
    endif
    alias_target(name, module)
    modules += module
    benchmarks += {name: module}
    families += {family: families[family] + [module]}
  endforeach

  if modules.length() > 0
    alias_target('bench-' + algorithm, modules)
    runs += {algorithm: modules}
    all_modules += modules
  endif
endforeach

foreach family, modules : families
  if modules.length() > 0
    alias_target(family + '.all.benches', modules)
  endif
endforeach
host_benchmarks = families.get('host', [])

if all_modules.length() > 0
  alias_target('all-benches', backend_modules, warpmark, all_modules)
  runs += {'all': all_modules}
endif

# Ninja gives run targets the console, one at a time, so two never share the GPU.
foreach name, modules : runs
  run_target('run-' + name, depends: backend_modules, command: [
    warpmark, 'run', '--json', meson.project_build_root() / 'results' / name + '.json', modules,
  ])
endforeach
