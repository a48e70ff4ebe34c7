project('saxpy', 'c', default_options: ['buildtype=release'])
warpmark = subproject('warpmark')

warpmark_benchmarks = [
  shared_module('host.bench.saxpy.basic.base', 'host.c', name_prefix: '',
    dependencies: warpmark.get_variable('host_module_dep')),
]

if warpmark.get_variable('have_cuda')
  foreach variant : ['first', 'checked']
    object = custom_target(input: variant + '.cu', kwargs: warpmark.get_variable('nvcc_object'))
    warpmark_benchmarks += shared_module('gpu.bench.saxpy.' + variant + '.base', object,
      name_prefix: '', dependencies: warpmark.get_variable('cuda_module_dep'))
  endforeach
endif

subdir('subprojects/warpmark/packaging/targets')
