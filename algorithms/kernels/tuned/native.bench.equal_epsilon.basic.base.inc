/* warpmark tune, format 1: sm, type, max_elements, {BlockSize, PacksPerThread, LoadPolicy, BlocksPerSM} */
{90, WM_F32, 262144, {128, 2, 0, 2}},
{90, WM_F32, 4194304, {256, 4, 0, 0}},
{90, WM_F32, 67108864, {256, 2, 1, 2}},
{90, WM_F32, UINT64_MAX, {128, 4, 0, 4}},
{90, WM_F64, 262144, {256, 2, 0, 2}},
{90, WM_F64, 4194304, {512, 2, 1, 1}},
{90, WM_F64, 67108864, {256, 2, 1, 2}},
{90, WM_F64, UINT64_MAX, {128, 4, 0, 4}},
