/* Lets a script launch a kernel on the mock GPU. */
#include "tests/mock/mock.h"

void launch(const struct mock_stream *stream, double seconds, unsigned block)
{
    stream->launch((struct work_item){
        .name = "add_kernel", .seconds = seconds, .grid = {1, 1, 1}, .block = {block, 1, 1}});
}
