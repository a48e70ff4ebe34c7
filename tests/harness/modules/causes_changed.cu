#define CHANGED true
#include "causes.cu"
