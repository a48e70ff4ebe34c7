#include "problem.h"
#include "saxpy.cuh"

#include <warpmark.hpp>

template <class T> void run(wm_row *row)
{
    saxpy(T{2}, wm::in<T>(row, 0), wm::in<T>(row, 1), wm::out<T>(row, 0), row->elements,
          row->stream);
}

WM_BENCHMARK(.problem = &problem, .run = WM_TYPED_FOR(run, float, double));
