/* The same problem on the CPU, for machines without a GPU. */
#include "problem.h"

static void run(wm_row *row){WM_WITH_TYPE(row->type, T,
                                          {
                                              const T *x = row->in[0];
                                              const T *y = row->in[1];
                                              T *z = row->out[0];
                                              for (uint64_t i = 0; i < row->elements; i++)
                                                  z[i] = x[i] + x[i] + y[i];
                                          })}

WM_BENCHMARK(.problem = &problem, .run = run, .flags = WM_ON_HOST);
