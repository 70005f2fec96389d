/* Loops that the device ends: the host issues iterations ahead, and reads no result between them.
 *
 * The step that ends a loop sets the stop flag, and leaves a mark in the job's memory that makes
 * the `begin` of all later steps false, since more iterations may already be on their way. */
#ifndef PM_LOOP_H
#define PM_LOOP_H

#include "runtime/job.h"

typedef struct {
    /* Issues the steps of one iteration, and never waits. */
    void (*iterate)(pm_job *job, const void *context, int iteration);
    const void *context;
    void *recording;
    /* An iteration has so many steps that the GPU takes them one at a time. */
    bool is_long;
    bool is_to_be_recorded;
} pm_loop;

/* A flag that steps can set and the host can poll. It is the same for all jobs on a queue. */
volatile int *pm_stop_flag(pm_job *job);

/* For a loop whose iterations all issue the same steps: lets the GPU replay them as a graph.
 * A long one is recorded only while its first iteration runs, when the host has time to spare. */
void pm_record_loop(pm_job *job, pm_loop *loop);

/* Runs up to `count` iterations, numbered from `first`, or until the stop flag is set. It may
 * return before they are done; the caller waits before it clears the flag. */
void pm_repeat(pm_job *job, pm_loop *loop, int first, int count);

/* Drops the recording: when the loop ends for good, or when what its steps point to has moved. */
void pm_forget_loop(pm_job *job, pm_loop *loop);

#endif
