#include "analysis/crew.h"

#include <glib.h>

typedef struct {
  crew *team;
  int number;
  GThread *thread;
} hand;

struct crew {
  GMutex lock;
  GCond has_jobs, finished;
  crew_job *work;
  void *context;
  int job_count, started_count, done_count;
  bool closing;
  int size;
  hand hands[CREW_MOST_HANDS];
};

// Called, and returns, with the lock held.
static void take_jobs(crew *team, int number) {
  while (team->started_count < team->job_count) {
    const int job = team->started_count++;
    g_mutex_unlock(&team->lock);
    team->work(team->context, number, job);
    g_mutex_lock(&team->lock);
    if (++team->done_count == team->job_count) g_cond_signal(&team->finished);
  }
}

static void *serve(void *data) {
  const hand *self = data;
  crew *team = self->team;
  g_mutex_lock(&team->lock);
  while (!team->closing) {
    take_jobs(team, self->number);
    g_cond_wait(&team->has_jobs, &team->lock);
  }
  g_mutex_unlock(&team->lock);
  return nullptr;
}

crew *crew_create(int hands) {
  crew *team = g_new0(crew, 1);
  g_mutex_init(&team->lock);
  g_cond_init(&team->has_jobs);
  g_cond_init(&team->finished);
  const int wanted = MIN(hands > 0 ? hands : (int)g_get_num_processors(), CREW_MOST_HANDS);
  for (team->size = 1; team->size < wanted; team->size++) {
    hand *next = &team->hands[team->size];
    *next = (hand){.team = team, .number = team->size};
    next->thread = g_thread_try_new("search", serve, next, nullptr);
    if (!next->thread) break;
  }
  return team;
}

void crew_destroy(crew *team) {
  if (!team) return;
  g_mutex_lock(&team->lock);
  team->closing = true;
  g_cond_broadcast(&team->has_jobs);
  g_mutex_unlock(&team->lock);
  for (int i = 1; i < team->size; i++) g_thread_join(team->hands[i].thread);
  g_cond_clear(&team->has_jobs);
  g_cond_clear(&team->finished);
  g_mutex_clear(&team->lock);
  g_free(team);
}

int crew_size(const crew *team) { return team->size; }

void crew_run(crew *team, int job_count, crew_job *work, void *context) {
  g_mutex_lock(&team->lock);
  team->work = work;
  team->context = context;
  team->job_count = job_count;
  team->started_count = team->done_count = 0;
  g_cond_broadcast(&team->has_jobs);
  take_jobs(team, 0);
  while (team->done_count < job_count) g_cond_wait(&team->finished, &team->lock);
  g_mutex_unlock(&team->lock);
}
