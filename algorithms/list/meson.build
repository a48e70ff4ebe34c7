# Every benchmark. FAMILY.VARIANT of ALGORITHM is built from ALGORITHM/FAMILY_VARIANT.cu (.c for
# the host family) and named FAMILY.bench.ALGORITHM.VARIANT.base.
algorithms = {
  'adjacent_difference': ['thrust.basic', 'thrust.custom', 'thrust.in_place', 'cub.subtract_left', 'native.basic'],
  'all_of': ['thrust.basic'],
  'ceiling': ['native.read', 'native.copy'],
  'copy': ['thrust.basic', 'thrust.if', 'cub.memcpy', 'cub.if', 'native.basic', 'native.if', 'native.if_to_host'],
  'count_if': ['thrust.basic'],
  'equal': ['thrust.basic', 'thrust.all_of', 'thrust.count_if', 'native.basic', 'native.to_host', 'host.short_circuit', 'host.count'],
  'equal_epsilon': ['thrust.basic', 'thrust.all_of', 'thrust.count_if', 'native.basic', 'native.to_host'],
  'find_if': ['thrust.basic', 'native.basic', 'native.to_host'],
  'max_element': ['thrust.basic', 'cub.basic', 'native.basic', 'native.to_host'],
  'min_element': ['thrust.basic', 'cub.basic', 'native.basic', 'native.to_host'],
  'minmax_element': ['thrust.basic', 'cub.basic', 'native.basic', 'native.to_host', 'host.basic'],
  'mismatch': ['thrust.basic'],
  'reduce': ['thrust.basic', 'cub.sum'],
  'scan': ['thrust.basic', 'cub.sum'],
  'sort': ['thrust.basic', 'cub.keys'],
}
