#include "timeline/frames.h"

#include <string.h>

#include "support/vec3.h"

// A frame is any number of tagged parts, then two bytes of which the first has its top bit set.
enum { PART_INPUT = 1, PART_DIGEST = 2, CLOSING_BIT = 0x80, SHORT_DIGEST_MASK = 0x7FFF };
enum { AXES = 6, ACTION_WORDS = PRONK_MAX_ACTIONS / 64, FIELDS = AXES + 2 * ACTION_WORDS };

static const double farthest = 1e9; // Beyond any real angle or aim, and safe to square.

static double bounded(double value, double most) { return isfinite(value) ? clamped(value, -most, most) + 0.0 : 0; }

static double *axis_of(pronk_input *input, int field) {
  double *const axes[AXES] = {&input->move_x, &input->move_y, &input->yaw, &input->pitch, &input->aim_x, &input->aim_y};
  return axes[field];
}

static double bounded_axis(double value, int field) { return bounded(value, field < 2 ? 1 : farthest); }

// Held and tapped take turns, so that the first actions' two words have low field numbers.
static uint64_t *actions_of(pronk_input *input, int field) {
  const int word = field - AXES;
  return &(word % 2 ? &input->tapped : &input->held)->bits[word / 2];
}

pronk_input input_tidied(pronk_input input, int dimensions) {
  const vec3 stick = {bounded(input.move_x, farthest), bounded(input.move_y, farthest), 0};
  if (dimensions == 3 && vec3_dot(stick, stick) > 1) {
    input.move_x = vec3_unit(stick).x;
    input.move_y = vec3_unit(stick).y;
  }
  for (int field = 0; field < AXES; field++) *axis_of(&input, field) = bounded_axis(*axis_of(&input, field), field);
  return input;
}

static void write_input(GString *out, int player, pronk_input *last, pronk_input next) {
  uint64_t changed = 0;
  for (int field = 0; field < FIELDS; field++) {
    const bool same = field < AXES ? *axis_of(last, field) == *axis_of(&next, field)
                                   : *actions_of(last, field) == *actions_of(&next, field);
    changed |= (uint64_t)!same << field;
  }
  *last = next;
  put_number(out, PART_INPUT);
  put_number(out, (uint64_t)player);
  put_number(out, changed);
  for (int field = 0; field < FIELDS; field++) {
    if (!(changed >> field & 1)) continue;
    if (field < AXES)
      put_real(out, *axis_of(last, field));
    else
      put_number(out, *actions_of(last, field));
  }
}

void frame_write(GString *out, pronk_input *inputs, const pronk_input *next, int players, int64_t tick,
                 uint64_t digest) {
  for (int player = 0; player < players; player++)
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): tidied inputs have no NaN and no negative zero.
    if (memcmp(&inputs[player], &next[player], sizeof *next) != 0)
      write_input(out, player, &inputs[player], next[player]);
  if (digest && tick % PRONK_TICKS_PER_SECOND == 0) {
    put_number(out, PART_DIGEST);
    put_number(out, digest);
  }
  g_string_append_c(out, (char)((digest & SHORT_DIGEST_MASK) >> 8 | CLOSING_BIT));
  g_string_append_c(out, (char)digest);
}

static void read_input(wire *in, pronk_input *input) {
  const size_t changed = take_below(in, 1 << FIELDS);
  for (int field = 0; field < FIELDS; field++) {
    if (!(changed >> field & 1)) continue;
    if (field < AXES)
      *axis_of(input, field) = bounded_axis(take_real(in), field);
    else
      *actions_of(input, field) = take_number(in);
  }
}

frame_digest frame_read(wire *in, pronk_input *inputs, int players) {
  uint64_t whole = 0;
  while (in->end - in->at >= 2) {
    const uint8_t tag = *in->at++;
    if (tag & CLOSING_BIT) {
      const uint64_t part = (uint64_t)(tag << 8 | *in->at++) & SHORT_DIGEST_MASK;
      return whole ? (frame_digest){whole, UINT64_MAX} : (frame_digest){part, part ? SHORT_DIGEST_MASK : 0};
    }
    if (tag == PART_INPUT)
      read_input(in, &inputs[take_below(in, (size_t)players)]);
    else if (tag == PART_DIGEST)
      whole = take_number(in);
    else
      break;
  }
  wire_fail(in);
  return (frame_digest){};
}
