# Every benchmark. FAMILY.VARIANT of ALGORITHM is built from ALGORITHM/FAMILY_VARIANT.cu (.c for
# the host family) and named FAMILY.bench.ALGORITHM.VARIANT.base.
algorithms = {
  'ceiling': ['native.read', 'native.copy'],
  'equal': ['thrust.basic', 'thrust.all_of', 'thrust.count_if', 'native.basic', 'native.to_host', 'host.short_circuit', 'host.count'],
  'minmax_element': ['thrust.basic', 'cub.basic', 'native.basic', 'native.to_host', 'host.basic'],
}
