backend_modules += fs.copyfile('bench.py', install: installs, install_dir: python_folder / 'cuda')
