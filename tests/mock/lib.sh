# shellcheck shell=bash
MOCK=$WARPMARK_BUILD/tests/mock

# use_mock_gpu: WARPMARK becomes a copy of the program that finds the mock as its CUDA backend.
use_mock_gpu() {
    mkdir -p mocked/harness/worker/device
    cp "$WARPMARK" mocked
    cp "$MOCK/backend.so" mocked/harness/worker/device/warpmark-cuda.so
    export WARPMARK=$PWD/mocked/warpmark WARPMARK_LOCK_DIR=$PWD/mocked
}
