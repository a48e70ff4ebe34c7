# For rattler-build; ./build calls it. The build machine's cJSON and libcsv go into the package,
# so that it needs no channel but conda-forge.
package:
  name: warpmark
  version: ${{ env.get("WARPMARK_VERSION") }}

source:
  path: ${{ env.get("WARPMARK_TREE") }}

build:
  script: build-in-conda.sh
  dynamic_linking:
    rpaths: [lib/, lib/warpmark/]

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    # A backend from CUDA 12 serves the drivers of 12 and of 13. Its runtime is linked statically.
    - cuda-version 12.*
    - cuda-nvcc-impl
    - cuda-cupti-dev
    - meson >=1.0
    - ninja
    - pkg-config
  host:
    - elfutils
    - libiconv
    - libsqlite
    - xxhash
    - zlib
  ignore_run_exports:
    by_name: [cuda-cupti, cuda-cudart, cuda-version]

tests:
  - script:
      - warpmark run -b host.bench.equal.count.base -a T=I32 -a Elements=65536 --json run.json
      - warpmark report run.json

about:
  summary: GPU benchmark harness and regression gate
  license: Apache-2.0 AND MIT AND LGPL-2.1-or-later AND LicenseRef-NVIDIA-End-User-License-Agreement
  license_file: [LICENSE, bundled/licenses/]
