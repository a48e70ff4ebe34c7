#include "harness/cli/judging.h"
