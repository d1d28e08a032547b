#include "host/watchdog.h"

#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif
#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
static const double patience_seconds = 1;
#else
static const double patience_seconds = 0.25;
#endif

static const double seconds_per_player = 20e-6; // One run serves a whole crowd.
static const double grace_seconds = 0.05;       // Between an interrupt and giving up on it.
enum { POLL_MICROSECONDS = 10000, ABANDON_SIGNAL = SIGUSR2 };

typedef struct watch watch;
struct watch {
  pronk_world *world;
  pthread_t thread;
  clockid_t clock;
  _Atomic(watch *) *thread_stuck;
  _Atomic uint64_t run; ///< The one that the last poll saw, first at the CPU time `since`.
  double since;
};

// A signal handler and its thread belong to the process, so these do too.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_watches = PTHREAD_COND_INITIALIZER;
static GPtrArray *watches;
static _Thread_local _Atomic(watch *) stuck;

static void abandon_stuck_run(int number) {
  (void)number;
  const watch *entry = atomic_exchange(&stuck, NULL);
  if (entry) pronk_world_abandon(entry->world, entry->run);
}

static void check(watch *entry) {
  const uint64_t run = pronk_world_poll(entry->world);
  struct timespec time;
  if (!run || clock_gettime(entry->clock, &time) != 0) return;
  const double now = (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
  if (run != entry->run) {
    atomic_store(entry->thread_stuck, NULL); // A signal still on its way must not end this new run.
    entry->run = run;
    entry->since = now;
  }
  const double late = now - entry->since - patience_seconds - seconds_per_player * pronk_world_players(entry->world);
  if (late < 0) return;
  pronk_world_interrupt(entry->world, run);
  if (late < grace_seconds) return;
  atomic_store(entry->thread_stuck, entry);
  pthread_kill(entry->thread, ABANDON_SIGNAL);
}

static void *patrol(void *unused) {
  for (;;) {
    g_usleep(POLL_MICROSECONDS);
    pthread_mutex_lock(&lock);
    while (watches->len == 0) pthread_cond_wait(&has_watches, &lock);
    for (guint i = 0; i < watches->len; i++) check(watches->pdata[i]);
    pthread_mutex_unlock(&lock);
  }
  return unused;
}

static void start_patrol(void) {
  watches = g_ptr_array_new_with_free_func(g_free);
  const struct sigaction action = {.sa_handler = abandon_stuck_run, .sa_flags = SA_NODEFER | SA_RESTART};
  sigaction(ABANDON_SIGNAL, &action, NULL);

  // The new thread inherits this mask, and so never takes a signal meant for the program.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  if (pthread_create(&thread, NULL, patrol, NULL) == 0) pthread_detach(thread);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static gboolean watches_world(const void *entry, const void *world) { return ((const watch *)entry)->world == world; }

static void forget(void *context, pronk_world *world) {
  (void)context;
  guint index;
  pthread_mutex_lock(&lock);
  atomic_store(&stuck, NULL);
  if (watches && g_ptr_array_find_with_equal_func(watches, world, watches_world, &index))
    g_ptr_array_remove_index_fast(watches, index);
  pthread_mutex_unlock(&lock);
}

void watchdog_adopt(pronk_world *world) {
  forget(NULL, world);
  watch *entry = g_new0(watch, 1);
  entry->world = world;
  entry->thread = pthread_self();
  entry->thread_stuck = &stuck;
  pthread_getcpuclockid(entry->thread, &entry->clock);

  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, ABANDON_SIGNAL);
  pthread_sigmask(SIG_UNBLOCK, &signals, NULL);

  pthread_mutex_lock(&lock);
  if (!watches) start_patrol();
  g_ptr_array_add(watches, entry);
  pthread_cond_signal(&has_watches);
  pthread_mutex_unlock(&lock);
}

static void begin_watching(void *context, pronk_world *world) {
  (void)context;
  watchdog_adopt(world);
}

void watchdog_attach(pronk_world_def *def) {
  def->on_create = begin_watching;
  def->on_destroy = forget;
}
