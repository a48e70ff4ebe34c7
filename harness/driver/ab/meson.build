ab_sources = files('calibration.c', 'calibration_text.c', 'match.c', 'operands.c', 'sides.c', 'study.c')
