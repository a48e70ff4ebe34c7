# Nothing here is compiled, so building needs no Python. The driver hands its own copy of these
# files to whichever interpreter runs a script; each is copied so that a build folder has one too.
python_folder = module_folder / 'python'
installs = not meson.is_subproject()

backend_modules += fs.copyfile('start.py', install: installs, install_dir: python_folder)
subdir('cuda')
subdir('warpmark')
