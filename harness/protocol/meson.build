protocol_sources = files(
  'channel.c',
  'description.c',
  'digest.c',
  'option.c',
  'request.c',
  'sampling.c',
  'value.c',
  'visit.c',
  'wire.c',
)
