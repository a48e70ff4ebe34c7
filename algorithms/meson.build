# Every benchmark, from the one list in list/.
# For tests: `benchmarks` maps names to modules, and `host_benchmarks` lists the host modules.

subdir('list')
if have_cuda
  subdir('kernels')
endif

# The least CCCL version for each benchmark that CUDA 12.0's CCCL cannot build. That version lacks
# functions that some of them call, and nvcc never finishes compiling its adjacent difference of
# 128-bit integers.
first_cccl = {
  'cub.bench.copy.memcpy.base': '2.1',
  'cub.bench.sort.keys.base': '2.2',
  'cub.bench.minmax_element.basic.base': '2.4',
  'cub.bench.adjacent_difference.subtract_left.base': '2.8',
  'thrust.bench.adjacent_difference.basic.base': '2.8',
  'thrust.bench.adjacent_difference.custom.base': '2.8',
  'thrust.bench.adjacent_difference.in_place.base': '2.8',
  'cub.bench.max_element.basic.base': '2.8',
  'cub.bench.min_element.basic.base': '2.8',
}
gpu_catalogue = have_cuda and get_option('catalogue')
cccl_version = '0'
if gpu_catalogue
  macros = run_command(nvcc, cccl_includes, '-std=c++17', '-E', '-Xcompiler=-dM', '-x', 'c++',
    '-include', 'cub/version.cuh', '/dev/null', check: true).stdout()
  if macros.contains('#define CUB_VERSION ')
    number = macros.split('#define CUB_VERSION ')[1].split()[0].to_int()
    cccl_version = '@0@.@1@.@2@'.format(number / 100000, number / 100 % 1000, number % 100)
  endif
endif

left_out = []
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
    elif not gpu_catalogue
      continue
    elif name in first_cccl and cccl_version.version_compare('<' + first_cccl[name])
      left_out += '@0@ (needs @1@)'.format(name, first_cccl[name])
      continue
    else
      native = family == 'native'
      object = custom_target(input: source, output: name + '.o', depfile: name + '.d',
        command: nvcc_compile + (native ? [] : cccl_includes))
      module = shared_module(name, object, check, objects: problem, build_by_default: false,
        link_with: native ? native_kernels : [], kwargs: module_kinds[native ? 'cuda' : 'cccl'])
    endif
    benchmarks += {name: module}
    warpmark_benchmarks += module
  endforeach
endforeach

if left_out.length() > 0
  message('Left out, as CCCL @0@ cannot build them: @1@'.format(cccl_version, ', '.join(left_out)))
endif
