# Every benchmark, from the one list in list/.
# For tests: `benchmarks` maps names to modules, and `host_benchmarks` lists the host modules.

subdir('list')
if have_cuda
  subdir('kernels')
endif

benchmarks = {}
host_benchmarks = []
warpmark_benchmarks = []
foreach algorithm, implementations : algorithms
  problem = static_library(algorithm + '_problem', algorithm / 'problem.c', c_args: module_c_args,
    include_directories: internal_includes, gnu_symbol_visibility: 'hidden',
    build_by_default: false).extract_all_objects(recursive: false)
  check = []
  if have_cuda and fs.exists(algorithm / 'check.cu')
    check = custom_target(input: algorithm / 'check.cu', output: algorithm + '_check.o',
      depfile: algorithm + '_check.d', command: nvcc_compile)
  endif

  foreach implementation : implementations
    family = implementation.split('.')[0]
    variant = implementation.split('.')[1]
    name = '.'.join([family, 'bench', algorithm, variant, 'base'])
    source = files(algorithm / family + '_' + variant + (family == 'host' ? '.c' : '.cu'))

    if not get_option(family)
      continue
    elif family == 'host'
      module = shared_module(name, source, objects: problem, kwargs: host_module)
      host_benchmarks += module
    elif have_cuda
      native = family == 'native'
      object = custom_target(input: source, output: name + '.o', depfile: name + '.d',
        command: nvcc_compile + (native ? [] : cccl_includes))
      module = shared_module(name, object, check, objects: problem, build_by_default: false,
        link_with: native ? native_kernels : [], kwargs: module_kinds[native ? 'cuda' : 'cccl'])
    else
      continue
    endif
    benchmarks += {name: module}
    warpmark_benchmarks += module
  endforeach
endforeach
