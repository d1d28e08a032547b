#include "app/draw/view.h"

#include "support/vec3.h"

static double distance_ahead(const view *from, vec3 point) {
  return vec3_dot(vec3_sub(point, from->eye), from->forward);
}

static view_point project_ahead(const view *from, vec3 point) {
  const vec3 offset = vec3_sub(point, from->eye);
  const double ahead = vec3_dot(offset, from->forward), scale = from->scale / ahead;
  const double depth = (from->far + VIEW_NEAR - 2 * from->far * VIEW_NEAR / ahead) / (from->far - VIEW_NEAR);
  return (view_point){(float)(from->width / 2 + from->shift_x + vec3_dot(offset, from->right) * scale),
                      (float)(from->height / 2 + from->shift_y - vec3_dot(offset, from->up) * scale), (float)depth,
                      (float)scale};
}

bool view_project(const view *from, vec3 point, view_point *out) {
  if (from->dimensions == 2) {
    *out = (view_point){view_x(from, point.x), view_y(from, point.y), VIEW_FRONT, (float)from->scale};
    return true;
  }
  const double ahead = distance_ahead(from, point);
  if (!(ahead >= VIEW_NEAR && ahead <= from->far)) return false;
  *out = project_ahead(from, point);
  return true;
}

bool view_project_line(const view *from, vec3 a, vec3 b, view_point out[2]) {
  if (from->dimensions == 2) return view_project(from, a, &out[0]) && view_project(from, b, &out[1]);
  const double near = 2 * VIEW_NEAR, ahead_a = distance_ahead(from, a), ahead_b = distance_ahead(from, b);
  if (!(ahead_a > near || ahead_b > near)) return false;
  const vec3 along = vec3_sub(b, a);
  if (ahead_a < near) a = vec3_add_scaled(a, along, (near - ahead_a) / (ahead_b - ahead_a));
  if (ahead_b < near) b = vec3_add_scaled(b, along, (near - ahead_b) / (ahead_b - ahead_a));
  out[0] = project_ahead(from, a);
  out[1] = project_ahead(from, b);
  return true;
}

pronk_bounds view_bounds(const view *from) {
  const vec3 half = {from->width / 2 / from->scale, from->height / 2 / from->scale, 0};
  return (pronk_bounds){vec3_sub(from->eye, half), vec3_add(from->eye, half)};
}

// How far a box reaches along a direction, from the eye.
static double reach(const view *from, pronk_bounds box, vec3 along) {
  const vec3 corner = {along.x > 0 ? box.high.x : box.low.x, along.y > 0 ? box.high.y : box.low.y,
                       along.z > 0 ? box.high.z : box.low.z};
  return vec3_dot(vec3_sub(corner, from->eye), along);
}

bool view_sees(const view *from, pronk_bounds box) {
  if (from->dimensions == 2) {
    const pronk_bounds seen = view_bounds(from);
    return box.high.x >= seen.low.x && box.low.x <= seen.high.x && box.high.y >= seen.low.y && box.low.y <= seen.high.y;
  }
  const vec3 wide = vec3_scale(from->forward, from->width / 2 + fabs(from->shift_x));
  const vec3 tall = vec3_scale(from->forward, from->height / 2 + fabs(from->shift_y));
  return reach(from, box, vec3_add_scaled(wide, from->right, from->scale)) >= 0 &&
         reach(from, box, vec3_add_scaled(wide, from->right, -from->scale)) >= 0 &&
         reach(from, box, vec3_add_scaled(tall, from->up, from->scale)) >= 0 &&
         reach(from, box, vec3_add_scaled(tall, from->up, -from->scale)) >= 0 &&
         reach(from, box, vec3_scale(from->forward, -1)) >= -from->far;
}
