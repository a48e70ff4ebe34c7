#include "harness/protocol/channel.h"

#include <errno.h>
#include <sys/socket.h>

enum { MAX_MESSAGE_BYTES = 1 << 28 };

struct envelope {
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
    struct envelope envelope = {kind, message.size};
    return transfer(channel, (char *)&envelope, sizeof envelope, true) &&
           transfer(channel, message.bytes, message.size, true);
}

enum message_kind channel_receive(int channel, struct arena *arena, struct message *message)
{
    struct envelope envelope = {0};
    if (!transfer(channel, (char *)&envelope, sizeof envelope, false) ||
        envelope.kind >= MESSAGE_NONE || envelope.size > MAX_MESSAGE_BYTES)
        return MESSAGE_NONE;
    *message = (struct message){arena_array(arena, envelope.size + 1, 1), envelope.size};
    return transfer(channel, message->bytes, message->size, false)
               ? (enum message_kind)envelope.kind
               : MESSAGE_NONE;
}
