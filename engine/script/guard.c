#include "script/guard.h"

#include <locale.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <string.h>

#include "script/actors.h"
#include "script/blame.h"
#include "script/output.h"

/// Set in the number of a run while an interrupt is being delivered to it, and once it has been.
static constexpr uint64_t INTERRUPTING = (uint64_t)1 << 63;
static constexpr uint64_t INTERRUPTED = (uint64_t)1 << 62;

enum { ESCAPED = 1, ABANDONED };

struct guard {
  sigjmp_buf escape;
  script_fault *fault;
  void *arguments;
  locale_t plain_locale; ///< Lua prints numbers and compares strings by the thread's locale.
  uint64_t runs;
  _Atomic(lua_State *) thread;
  _Atomic uint64_t run;

  _Atomic uint64_t sampled_run;
  _Atomic uint16_t samples[ARENA_MAX_OWNERS];
};

guard *guard_create() {
  const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!plain) return nullptr;
  guard *protection = g_new0(guard, 1);
  protection->plain_locale = plain;
  return protection;
}

void guard_destroy(guard *protection) {
  if (protection) freelocale(protection->plain_locale);
  g_free(protection);
}

void *guard_arguments(lua_State *lua) { return script_of(lua)->guard->arguments; }
script_fault *guard_fault(const script *simulation) { return simulation->guard->fault; }
void guard_escape(script *simulation) { siglongjmp(simulation->guard->escape, ESCAPED); }

void guard_fail_with_error(script *simulation, lua_State *thread) {
  script_fault *fault = guard_fault(simulation);
  blame_running(simulation, FAULT_ERROR, fault);
  blame_describe_error(simulation, thread, fault);
  fault->actor = actors_find_spoilt(simulation->state);
  guard_escape(simulation);
}

void guard_fail_for_memory(void *context, size_t size) {
  script *simulation = context;
  blame_overrun(simulation, atomic_load(&simulation->guard->thread), size, guard_fault(simulation));
  guard_escape(simulation);
}

static void describe_hang(script *simulation) {
  guard *protection = simulation->guard;
  size_t samples[ARENA_MAX_OWNERS] = {};
  if (atomic_load(&protection->sampled_run) == protection->runs)
    for (int owner = 0; owner < ARENA_MAX_OWNERS; owner++) samples[owner] = atomic_load(&protection->samples[owner]);
  blame_hang(simulation, atomic_load(&protection->thread), samples, protection->fault);
}

static int on_error(lua_State *lua) { guard_fail_with_error(script_of(lua), lua); }

static void on_interrupt(lua_State *lua, lua_Debug *) {
  describe_hang(script_of(lua));
  guard_escape(script_of(lua));
}

// Gives whether the run was interrupted. An interrupt writes into the arena, so one under way is waited for.
static bool end_run(guard *protection) {
  for (;;) {
    uint64_t run = atomic_load(&protection->run);
    if (!(run & INTERRUPTING) && atomic_compare_exchange_weak(&protection->run, &run, 0)) return run & INTERRUPTED;
  }
}

static void begin_run(script *simulation, run_kind kind, void *arguments, script_fault *fault) {
  guard *protection = simulation->guard;
  simulation_state *state = simulation->state;
  protection->fault = fault;
  protection->arguments = arguments;
  protection->runs++;
  atomic_store_explicit(&protection->thread, state->lua, memory_order_relaxed);
  if (state->now_owner) state->now_owner->integer = state->now_mod->integer = 0;
  const size_t bytes = simulation->def.arena_bytes;
  simulation->live_limit = kind == RUN_TICK || kind == RUN_LOCATING ? bytes : bytes + bytes / 8;
  if (kind != RUN_MORE) output_begin(simulation->output, kind == RUN_TICK || kind == RUN_EDIT);
  if (state->now_cues) slot_set_boolean(state->now_cues, output_keeps_cues(simulation->output));
}

static bool call(script *simulation, run_kind kind, lua_CFunction body) {
  guard *protection = simulation->guard;
  lua_State *lua = simulation->state->lua;
  switch (sigsetjmp(protection->escape, 0)) {
  case ESCAPED: return false;
  case ABANDONED: describe_hang(simulation); return false;
  default: break;
  }
  if (kind != RUN_LOCATING) atomic_store_explicit(&protection->run, protection->runs, memory_order_release);
  lua_settop(lua, 0);
  lua_pushcfunction(lua, on_error);
  lua_pushcfunction(lua, body);
  if (lua_pcall(lua, 0, LUA_MULTRET, 1) != LUA_OK) guard_fail_with_error(simulation, lua);
  if (!end_run(protection)) return true;
  describe_hang(simulation);
  return false;
}

bool guard_run(script *simulation, run_kind kind, lua_CFunction body, void *arguments, script_fault *fault) {
  const locale_t hosts_locale = uselocale(simulation->guard->plain_locale);
  begin_run(simulation, kind, arguments, fault);
  const bool finished = call(simulation, kind, body);
  if (!finished) end_run(simulation->guard);
  uselocale(hosts_locale);
  return finished;
}

void guard_progress(script *simulation) {
  guard *protection = simulation->guard;
  uint64_t run = protection->runs;
  if (atomic_compare_exchange_strong(&protection->run, &run, run + 1)) protection->runs++;
}

lua_State *guard_switch_thread(script *simulation, lua_State *thread) {
  lua_State *before = atomic_exchange(&simulation->guard->thread, thread);
  // The hook follows the running thread, whether it is an interrupt's or the one that locates a bad value.
  if (lua_gethookmask(before)) lua_sethook(thread, lua_gethook(before), lua_gethookmask(before), 1);
  return before;
}

// The owner is a plain Lua value that the world's thread keeps writing. A torn or stale sample does no harm.
[[gnu::no_sanitize("thread", "address")]] static lua_Integer sample_owner(const script *simulation) {
  const volatile slot *owner = simulation->state->now_owner;
  return owner ? owner->integer : 0;
}

uint64_t script_poll(script *simulation) {
  guard *protection = simulation->guard;
  const uint64_t run = atomic_load(&protection->run) & ~(INTERRUPTING | INTERRUPTED);
  if (!run) return 0;
  if (atomic_exchange(&protection->sampled_run, run) != run)
    for (int owner = 0; owner < ARENA_MAX_OWNERS; owner++)
      atomic_store_explicit(&protection->samples[owner], 0, memory_order_relaxed);
  atomic_fetch_add(&protection->samples[(uint64_t)sample_owner(simulation) % ARENA_MAX_OWNERS], 1);
  return run;
}

void script_interrupt(script *simulation, uint64_t run) {
  guard *protection = simulation->guard;
  uint64_t expected = run;
  if (!run || !atomic_compare_exchange_strong(&protection->run, &expected, run | INTERRUPTING)) return;
  lua_sethook(atomic_load(&protection->thread), on_interrupt, LUA_MASKCOUNT, 1);
  atomic_store(&protection->run, run | INTERRUPTED);
}

void script_abandon(script *simulation, uint64_t run) {
  if (run && (atomic_load(&simulation->guard->run) & ~INTERRUPTED) == run)
    siglongjmp(simulation->guard->escape, ABANDONED);
}
