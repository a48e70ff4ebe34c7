#include "harness/protocol/channel.h"

#include <errno.h>
#include <sys/socket.h>

enum { MAX_MESSAGE_BYTES = 1 << 28 };

struct header {
    size_t kind, size;
};

static bool transfer(int channel, char *data, size_t bytes, bool sending)
{
    for (size_t done = 0; done < bytes;) {
        ssize_t moved = sending ? send(channel, data + done, bytes - done, MSG_NOSIGNAL)
                                : recv(channel, data + done, bytes - done, 0);
        if (moved == 0 || (moved < 0 && errno != EINTR))
            return false;
        done += moved > 0 ? (size_t)moved : 0;
    }
    return true;
}

bool channel_send(int channel, enum message_kind kind, struct message message)
{
    struct header header = {kind, message.size};
    return transfer(channel, (char *)&header, sizeof header, true) &&
           transfer(channel, message.bytes, message.size, true);
}

enum message_kind channel_receive(int channel, struct arena *arena, struct message *message)
{
    struct header header = {0};
    if (!transfer(channel, (char *)&header, sizeof header, false) || header.kind >= MESSAGE_NONE ||
        header.size > MAX_MESSAGE_BYTES)
        return MESSAGE_NONE;
    *message = (struct message){arena_array(arena, header.size + 1, 1), header.size};
    return transfer(channel, message->bytes, message->size, false) ? (enum message_kind)header.kind
                                                                   : MESSAGE_NONE;
}
