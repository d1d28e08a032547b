// Threads that share out numbered jobs. A result stays the same on any number of cores as long as each job depends
// only on its number and on what was settled before the batch.
#pragma once

enum { CREW_MOST_HANDS = 64 };

typedef struct crew crew;

/// `hand` is below CREW_MOST_HANDS and always names the same thread. The caller's thread is hand 0.
typedef void crew_job(void *context, int hand, int job);

/// With 0 hands, there is one for each core.
crew *crew_create(int hands);
void crew_destroy(crew *team);
int crew_size(const crew *team);

/// Returns when all the jobs are done.
void crew_run(crew *team, int job_count, crew_job *work, void *context);
