#include "harness/driver/loop/campaign.h"

#include "harness/driver/loop/gpu_lock.h"
#include "harness/driver/plan/coexistence.h"
#include "harness/worker/device/clock.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define SURVEY_SECONDS 120.0
#define DEFAULT_HANG_MARGIN 60.0

struct campaign *campaign_new(struct arena *arena)
{
    struct campaign *campaign = ARENA_NEW(arena, struct campaign, 1);
    campaign->arena = arena;
    campaign->settings = (struct measure_settings){.stopping = default_stopping_rule,
                                                   .seed = 1,
                                                   .throttle_threshold = 0.75,
                                                   .throttle_pause = 0.05};
    campaign->deadline = INFINITY;
    campaign->gpu = NO_DEVICE;
    campaign->lock = -1;
    return campaign;
}

bool campaign_survey(struct campaign *campaign, struct error *error)
{
    struct job job = {.kind = JOB_SURVEY};
    struct answer_data data;
    if (campaign->survey.count)
        return true;
    if (worker_ask(&campaign->surveyor, &job, SURVEY_SECONDS, campaign->arena, &data, error) !=
        ANSWERED)
        return false;
    memcpy(&campaign->survey, data.bytes, sizeof campaign->survey);
    return campaign->survey.count || FAIL(error, "the driver lists none");
}

void campaign_fresh_worker(struct campaign *campaign)
{
    worker_stop(&campaign->worker);
}

static bool is_resident(const struct campaign *campaign, const struct module *module)
{
    for (size_t i = 0; i < campaign->resident_count; i++)
        if (campaign->residents[i] == module)
            return true;
    return false;
}

static bool is_welcome(const struct campaign *campaign, const struct module *module)
{
    struct error ignored;
    if (!module || is_resident(campaign, module))
        return true;
    for (size_t i = 0; i < campaign->resident_count; i++)
        if (!modules_can_coexist(campaign->arena, campaign->residents[i], module, &ignored))
            return false;
    return true;
}

void campaign_admit(struct campaign *campaign, const struct module *one, const struct module *other)
{
    if (!is_welcome(campaign, one) || !is_welcome(campaign, other))
        campaign_fresh_worker(campaign);
    if (!campaign->worker.pid)
        campaign->resident_count = 0;
    const struct module *modules[] = {one, other};
    for (size_t i = 0; i < COUNT_OF(modules); i++)
        if (modules[i] && !is_resident(campaign, modules[i]))
            *ARENA_APPEND(campaign->arena, campaign->residents, campaign->resident_count) =
                modules[i];
}

static void release_gpu(struct campaign *campaign)
{
    campaign_fresh_worker(campaign);
    if (campaign->lock >= 0)
        close(campaign->lock);
    campaign->gpu = NO_DEVICE;
    campaign->lock = -1;
}

static void take_gpu(struct campaign *campaign, int gpu)
{
    if (gpu == NO_DEVICE || gpu == campaign->gpu)
        return;
    if (campaign->gpu != NO_DEVICE)
        release_gpu(campaign);
    campaign->gpu = gpu;
    campaign->lock = gpu_lock(&campaign->survey.gpus[gpu], campaign->deadline);
}

static enum answer ask(struct campaign *campaign, const struct job *job, double timeout,
                       struct outcome *outcome, struct error *error)
{
    struct answer_data data;
    enum answer answer = worker_ask(&campaign->worker, job, timeout, campaign->arena, &data, error);
    if (answer == ANSWERED && outcome_decode(campaign->arena, data.bytes, outcome))
        return answer;
    *outcome = (struct outcome){0};
    outcome_end(outcome, ROW_ERROR, "%s",
                answer == ANSWERED ? "the worker's memory was corrupted" : error->text);
    return answer;
}

enum step campaign_measure(struct campaign *campaign, const struct job *job, uint64_t key,
                           struct outcome *outcome, struct error *error)
{
    const char *recovered = journal_find(&campaign->journal, key);
    if (recovered && outcome_decode(campaign->arena, recovered, outcome))
        return STEP_DONE;

    catch_interrupts();
    take_gpu(campaign, job->device);
    double time_left = campaign->deadline - monotonic_seconds();
    double patience = campaign->hang_timeout > 0
                          ? campaign->hang_timeout
                          : job->settings.stopping.timeout + DEFAULT_HANG_MARGIN;
    if (time_left <= 0)
        return STEP_OUT_OF_TIME;
    struct error cause;
    enum answer answer = ask(campaign, job, fmin(patience, time_left), outcome, &cause);
    if (answer == TIMED_OUT && time_left < patience)
        return STEP_OUT_OF_TIME;
    if (answer == REFUSED || answer == INTERRUPTED) {
        *error = cause;
        return STEP_STOPPED;
    }
    if (outcome->state == ROW_ERROR)
        campaign_fresh_worker(campaign);
    /* A scheduler may kill the worker a moment before the program; a resumed run tries again. */
    if (answer == KILLED)
        return STEP_DONE;
    return journal_add(&campaign->journal, key, outcome_encode(campaign->arena, outcome), error)
               ? STEP_DONE
               : STEP_STOPPED;
}

void campaign_progress(struct campaign *campaign, const char *format, ...)
{
    struct winsize window;
    if (campaign->quiet || ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0)
        return;
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *character = line; *character; character++)
        if (!isprint((unsigned char)*character))
            *character = '?';
    /* A line that wraps could not be rewritten. */
    fprintf(stderr, "\r\033[K%.*s", window.ws_col ? window.ws_col - 1 : 79, line);
    campaign->progress_shown = true;
}

void campaign_clear_progress(struct campaign *campaign)
{
    if (campaign->progress_shown)
        fputs("\r\033[K", stderr);
    campaign->progress_shown = false;
}

void campaign_end(struct campaign *campaign)
{
    release_gpu(campaign);
    worker_stop(&campaign->surveyor);
    campaign_clear_progress(campaign);
}
