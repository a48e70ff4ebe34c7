package_files = [
  '__init__.py',
  'bench.py',
  'command.py',
  'decorators.py',
  'forking.py',
  'perf_report.py',
  'py.typed',
  'script.py',
  'state.py',
  'suite.py',
]
foreach file : package_files
  backend_modules += fs.copyfile(file, install: installs, install_dir: python_folder / 'warpmark')
endforeach

# A wheel also offers the package for import. It leaves the name `cuda.bench` to NVBench.
if get_option('wheel')
  import('python').find_installation().install_sources(package_files, subdir: 'warpmark')
endif
