#include "harness/worker/turns.h"

#include "harness/protocol/channel.h"

#include <sched.h>
#include <string.h>
#include <unistd.h>

/* A turn must outlast the switch between processes. Its least length varies, so that the uncounted
 * call that begins each turn cannot keep step with a periodic slow path. */
#define TURN_SECONDS 0.001
enum { LEAST_SAMPLES = 4, LENGTHS = 4 };

/* The thread does not stay bound, since any threads that the benchmark starts would be too. */
static void move_to_core(int core)
{
    cpu_set_t allowed;
    cpu_set_t one;
    if (core < 0 || core == sched_getcpu() || sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
        !CPU_ISSET(core, &allowed))
        return;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    sched_setaffinity(0, sizeof one, &one);
    sched_setaffinity(0, sizeof allowed, &allowed);
}

static void pause_turn(struct turns *turns, bool last)
{
    const double start = turns->now();
    struct turn turn = {sched_getcpu(), last};
    struct arena arena = {0};
    struct message message = {(char *)&turn, sizeof turn};
    if (!channel_send(WORKER_CHANNEL, MESSAGE_TURN, message) ||
        channel_receive(WORKER_CHANNEL, &arena, &message) != MESSAGE_TURN)
        _exit(1);
    memcpy(&turn, message.bytes, sizeof turn);
    arena_free(&arena);
    move_to_core(turn.core);
    turns->began = turns->now();
    turns->waited += turns->began - start;
}

/* The first pause comes before any sample, and lets the other side set its row up. */
bool turns_pause_if_due(struct turns *turns)
{
    const bool is_due =
        !turns->count || (turns->samples >= LEAST_SAMPLES + turns->count % LENGTHS &&
                          turns->now() - turns->began >= TURN_SECONDS);
    turns->samples++;
    if (!turns->are_taken || !is_due)
        return false;
    pause_turn(turns, false);
    turns->count++;
    turns->samples = 1;
    return true;
}

void turns_end(struct turns *turns)
{
    if (turns->are_taken)
        pause_turn(turns, true);
}
