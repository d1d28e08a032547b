#include "host/watchdog.h"

#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
static constexpr double patience_seconds = 1;
#else
static constexpr double patience_seconds = 0.25;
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
static thread_local _Atomic(watch *) stuck;

static void abandon_stuck_run(int) {
  const watch *entry = atomic_exchange(&stuck, nullptr);
  if (entry) pronk_world_abandon(entry->world, entry->run);
}

static void check(watch *entry) {
  const uint64_t run = pronk_world_poll(entry->world);
  struct timespec time;
  if (!run || clock_gettime(entry->clock, &time) != 0) return;
  const double now = (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
  if (run != entry->run) {
    atomic_store(entry->thread_stuck, nullptr); // A signal still on its way must not end this new run.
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

static void start_patrol() {
  watches = g_ptr_array_new_with_free_func(g_free);
  const struct sigaction action = {.sa_handler = abandon_stuck_run, .sa_flags = SA_NODEFER | SA_RESTART};
  sigaction(ABANDON_SIGNAL, &action, nullptr);

  // The new thread inherits this mask, and so never takes a signal meant for the program.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  if (pthread_create(&thread, nullptr, patrol, nullptr) == 0) pthread_detach(thread);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

static gboolean watches_world(const void *entry, const void *world) { return ((const watch *)entry)->world == world; }

static void forget(void *, pronk_world *world) {
  guint index;
  pthread_mutex_lock(&lock);
  atomic_store(&stuck, nullptr);
  if (watches && g_ptr_array_find_with_equal_func(watches, world, watches_world, &index))
    g_ptr_array_remove_index_fast(watches, index);
  pthread_mutex_unlock(&lock);
}

void watchdog_adopt(pronk_world *world) {
  forget(nullptr, world);
  watch *entry = g_new0(watch, 1);
  entry->world = world;
  entry->thread = pthread_self();
  entry->thread_stuck = &stuck;
  pthread_getcpuclockid(entry->thread, &entry->clock);

  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, ABANDON_SIGNAL);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);

  pthread_mutex_lock(&lock);
  if (!watches) start_patrol();
  g_ptr_array_add(watches, entry);
  pthread_cond_signal(&has_watches);
  pthread_mutex_unlock(&lock);
}

static void begin_watching(void *, pronk_world *world) { watchdog_adopt(world); }

void watchdog_attach(pronk_world_def *def) {
  def->on_create = begin_watching;
  def->on_destroy = forget;
}
