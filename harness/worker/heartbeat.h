#ifndef HARNESS_WORKER_HEARTBEAT_H
#define HARNESS_WORKER_HEARTBEAT_H

/* Makes this process the one that answers the driver. */
void heartbeat_begin(void);

/* Follows any call into a benchmark. It tells the driver now and then that calls still return, so
 * that a slow one is not taken for a hang. It ends a process that the benchmark forked. */
void heartbeat(void);

#endif
