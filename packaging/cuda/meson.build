# The CUDA toolchain. nvcc runs through custom targets because Meson 1.0 does not track the
# headers that a .cu file includes, and a stale kernel would be timed.
#
#   have_cuda      whether the rest exists
#   nvcc_compile   the command of a custom target with one input, one object and a depfile
#   nvcc_object    keyword arguments for such a target
#   cuda_dep       the toolkit's headers and its static runtime, for C targets and for linking
#   have_cupti     whether cupti.h compiles with cuda_dep and cupti_include_args
#   cuda_library_folders   where the toolkit's libraries are, CUPTI's among them
#
#   kernels = custom_target(input: 'kernels.cu', kwargs: nvcc_object)
#   shared_module('name', 'driver.c', kernels, dependencies: cuda_dep, name_prefix: '')

nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
have_cuda = nvcc.found()
have_cupti = false
if have_cuda
  cuda_version = run_command(nvcc, '--version', check: true).stdout()
  cuda_version = cuda_version.split('release ')[1].split(',')[0]
  if cuda_version.version_compare('<12.0')
    too_old = '@0@ is CUDA @1@, and 12.0 or newer is needed'.format(nvcc.full_path(), cuda_version)
    assert(not get_option('cuda').enabled(), too_old)
    warning(too_old + ', so nothing is built for the GPU')
    have_cuda = false
  endif
endif
if not have_cuda
  subdir_done()
endif

known_architectures = run_command(nvcc, '--list-gpu-code', check: true).stdout()
known_architectures = known_architectures.replace('sm_', '').split()
architectures = get_option('architectures')
nvidia_smi = find_program('nvidia-smi', required: false)
if architectures.length() == 0 and nvidia_smi.found()
  query = run_command(nvidia_smi, '--query-gpu=compute_cap', '--format=csv,noheader', check: false)
  foreach present : query.returncode() == 0 ? query.stdout().replace('.', '').split() : []
    # A GPU that is newer than the toolkit runs the PTX of an earlier one.
    nearest = '0'
    foreach known : known_architectures
      if known.version_compare('<=' + present) and known.version_compare('>' + nearest)
        nearest = known
      endif
    endforeach
    architecture = nearest == '0' ? present : nearest
    if architecture not in architectures
      architectures += architecture
    endif
  endforeach
endif
if architectures.length() == 0
  architectures = ['75', '80', '90']
endif
foreach architecture : architectures
  # nvcc does not list the variants, such as 90a and 100f.
  if architecture.strip('af') not in known_architectures
    error(('CUDA @0@ cannot compile for the architecture @1@. Use another toolkit, ' +
      '-Dcuda=disabled, or -Darchitectures with some of @2@').format(
      cuda_version, architecture, ','.join(known_architectures)))
  endif
endforeach

# The flags that shape the code, which results record.
nvcc_flags = ['-std=c++17', '-O3', '--extended-lambda', '--expt-relaxed-constexpr']
foreach architecture : architectures
  nvcc_flags += '-gencode=arch=compute_@0@,code=[sm_@0@,compute_@0@]'.format(architecture)
endforeach

nvcc_warnings = ['-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers']
if get_option('werror')
  nvcc_warnings += ['--Werror=all-warnings', '-Xcompiler=-Werror']
endif

# Relative paths let a compiler cache serve other checkouts.
nvcc_root = meson.is_subproject() ? meson.project_source_root() : '@SOURCE_ROOT@'
nvcc_compile = [
  nvcc, nvcc_flags, nvcc_warnings, '-Xcompiler=-fPIC,-fvisibility=hidden',
  '-I' + nvcc_root, '-I' + nvcc_root / 'harness/include',
  '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@',
]
nvcc_object = {'command': nvcc_compile, 'output': '@PLAINNAME@.o', 'depfile': '@PLAINNAME@.d'}

# Toolkits differ in layout, so nvcc is asked for its own folders.
cuda_include_args = []
cuda_library_folders = []
cupti_folder = ''
foreach line : run_command(nvcc, '--dryrun', '-c', 'none.cu', check: true).stderr().split('\n')
  if line.startswith('#$ TOP=')
    cupti_folder = line.substring(7).strip() / 'extras/CUPTI'
  endif
  foreach word : line.split('"')
    if line.startswith('#$ INCLUDES=') and word.startswith('-I')
      cuda_include_args += '-isystem' + word.substring(2)
    elif line.startswith('#$ LIBRARIES=') and word.startswith('-L')
      cuda_library_folders += word.substring(2)
    endif
  endforeach
endforeach

cupti_include_args = []
if fs.is_dir(cupti_folder / 'include')
  cupti_include_args += '-isystem' + cupti_folder / 'include'
endif
if fs.is_dir(cupti_folder / 'lib64')
  cuda_library_folders += cupti_folder / 'lib64'
endif
have_cupti = cc.check_header('cupti.h', args: cuda_include_args + cupti_include_args)

cuda_dep = declare_dependency(
  compile_args: cuda_include_args,
  link_args: ['-Wl,--exclude-libs,ALL', '-lstdc++'],
  dependencies: [
    cc.find_library('cudart_static', dirs: cuda_library_folders, static: true),
    cc.find_library('rt'), dependency('dl'), dependency('threads'),
  ],
)

cccl = get_option('cccl')
cccl_includes = []
if cccl != ''
  assert(fs.is_absolute(cccl), '-Dcccl needs an absolute path, not ' + cccl)
  foreach folder : ['libcudacxx/include', 'thrust', 'cub', '.', 'cccl', 'include', 'include/cccl']
    foreach header : ['cuda/version', 'thrust/version.h', 'cub/version.cuh']
      if fs.is_file(cccl / folder / header)
        cccl_includes += '-I' + cccl / folder
      endif
    endforeach
  endforeach
  # If one of these parts were missing, nvcc would silently use the toolkit's version of it.
  assert(cccl_includes.length() == 3,
    cccl + ' is no CCCL: it needs one each of cuda/version, thrust/version.h and cub/version.cuh')
endif
