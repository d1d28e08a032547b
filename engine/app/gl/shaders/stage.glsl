// Everything in 3D: the level (GROUND), models (SOLIDS), their shadows (CASTING) and the SKY.
// Places are measured from the eye, so that they are as exact far from the origin as near it.

PASSED vec3 place;
PASSED vec3 normal;
PASSED vec2 uv;
PASSED vec4 color;
flat PASSED vec4 tint;

#ifdef VERTEX
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec2 in_uv;
layout(location = 2) in vec4 in_color;
layout(location = 3) in vec3 in_normal;
layout(location = 4) in vec4 in_tint;
layout(location = 5) in mat4x3 in_pose;
uniform mat4 to_clip;
uniform vec3 ground_origin;
uniform mat3 window_to_ray;

void main() {
#if defined(SKY)
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  place = window_to_ray * vec3(corner, 1.0);
  gl_Position = vec4(corner, 1.0, 1.0);
#else
#ifdef SOLIDS
  place = in_pose * vec4(in_position, 1.0);
  normal = mat3(cross(in_pose[1], in_pose[2]), cross(in_pose[2], in_pose[0]), cross(in_pose[0], in_pose[1])) * in_normal;
  tint = in_tint.abgr;
#else
  place = in_position + ground_origin;
#endif
  uv = in_uv;
  color = in_color.abgr;
  gl_Position = to_clip * vec4(place, 1.0);
#endif
}

#elif defined(CASTING)
void main() {}

#else
out vec4 result;
uniform vec3 sun, zenith, sky, horizon, sun_color, far_hills, middle_hills, grass, soil, ink;

#ifdef SKY
float ridge(float turn, float waves) {
  return sin(turn * waves) * 0.5 + sin(turn * (waves * 2.0 + 1.0) + 1.3) * 0.33 + sin(turn * (waves * 5.0 + 2.0)) * 0.12;
}

void main() {
  vec3 ray = normalize(place);
  vec3 seen = mix(mix(horizon, sky, smoothstep(0.0, 0.22, ray.y)), zenith, smoothstep(0.12, 0.7, ray.y));
  float nearness = dot(ray, sun), pixel = fwidth(ray.y), turn = atan(ray.x, ray.z);
  seen = mix(seen, sun_color, max(0.5 * smoothstep(0.93, 1.0, nearness), smoothstep(0.9975, 0.9978, nearness)));

  // A band of cloud, which swells and thins away to nothing.
  float swell = ridge(turn + 2.0, 5.0), band = abs(ray.y - 0.15 - 0.03 * sin(turn * 3.0) - 0.012 * swell);
  seen = mix(seen, sun_color, 0.55 * smoothstep(pixel, -pixel, band - 0.035 * (swell - 0.15)));

  float mesas = 0.03 + 0.05 * smoothstep(-0.1, 0.25, ridge(turn, 6.0)), hills = 0.025 + 0.02 * ridge(turn + 1.0, 4.0);
  vec3 haze = mix(far_hills, middle_hills, smoothstep(pixel, -pixel, ray.y - hills));
  seen = mix(seen, haze, smoothstep(pixel, -pixel, ray.y - max(mesas, hills)) * smoothstep(-0.04, 0.06, ray.y));
  result = vec4(mix(seen, mix(sky, zenith, 0.5 * -ray.y), smoothstep(-0.03, -0.35, ray.y)), 1.0);
}

#else
uniform sampler2D image;
uniform sampler2DShadow shadows;
uniform bool textured, marked;
uniform mat4 to_shadow;
uniform vec3 eye;    // In the world, less whole repeats of the floor pattern.
uniform vec4 landing; // Its middle, and its radius.
uniform float feet, far;

float sunlight(vec3 facing) {
  vec3 at = (to_shadow * vec4(place + facing * 0.07, 1.0)).xyz;
  float edge = smoothstep(0.8, 1.0, max(abs(at.x), abs(at.y))), gap = 0.6 / float(textureSize(shadows, 0).x);
  at = at * 0.5 + 0.5;
  float lit = texture(shadows, at + vec3(gap, gap * 0.4, 0.0)) + texture(shadows, at - vec3(gap, gap * 0.4, 0.0));
  return mix(lit / 2.0, 1.0, edge) * smoothstep(0.0, 0.75, dot(facing, sun));
}

// Metre squares that show speed and distance, blurred to their average where they would be smaller than a pixel.
float chequer(vec3 facing) {
  vec3 weight = abs(facing), world = place + eye;
  vec2 plane = weight.y > 0.6 ? world.xz : weight.x > weight.z ? world.zy : world.xy;
  vec2 width = fwidth(plane) + 1e-3;
  vec2 square = (abs(fract((plane - width / 2.0) / 2.0) - 0.5) - abs(fract((plane + width / 2.0) / 2.0) - 0.5)) / width;
  return 4.0 * square.x * square.y;
}

// A disc straight under the player, with a ring that stays as the disc shrinks with height.
float landing_mark(vec3 facing) {
  float away = length(place.xz - landing.xz) / max(landing.w, 1e-4), blur = fwidth(away) + 0.04;
  float height = smoothstep(0.0, 5.0, feet - landing.y);
  float disc = smoothstep(blur, -blur, away - mix(1.0, 0.55, height));
  float ring = smoothstep(blur, -blur, abs(away - 1.0) - 0.07) * min(height * 6.0, 1.0);
  float under = step(landing.y - 2.0 * landing.w, place.y) * step(place.y, feet + landing.w) * step(0.3, facing.y);
  return max(disc, ring) * under;
}

void main() {
  vec3 toward_eye = normalize(-place);
#ifdef SOLIDS
  vec3 facing = normalize(normal), paint = color.rgb;
  if (textured) {
    vec4 texel = texture(image, uv);
    paint = paint * (1.0 - texel.a) + texel.rgb;
  }
  paint = mix(paint, tint.rgb, tint.a);
#else
  vec3 facing = normalize(cross(dFdx(place), dFdy(place)));
  vec3 turf = mix(grass, middle_hills, 0.25) * 0.9;
  vec3 own = mix(mix(soil, horizon, 0.2), mix(turf, horizon, 1.3 * (1.0 - facing.y)), step(0.69, facing.y));
  vec3 paint = color.a > 0.0 ? color.rgb : textured ? vec3(1.0) : own;
  if (textured) paint *= texture(image, uv).rgb;
  paint *= 0.96 + (textured ? 0.015 : 0.035) * chequer(facing);
#endif

  // Shade is cool and sunlight warm. The light from the side and from the eye keeps faces apart indoors too.
  vec3 light = mix(vec3(0.64, 0.58, 0.62), vec3(0.62, 0.67, 0.8), facing.y * 0.5 + 0.5) + 0.05 * facing.x;
  light += 0.1 * max(dot(facing, toward_eye), 0.0) + vec3(0.38, 0.32, 0.16) * sunlight(facing);
  vec3 seen = paint * light;
#ifdef SOLIDS
  if (color.a < 0.999) seen = mix(seen, sun_color, 0.4 * pow(1.0 - abs(dot(facing, toward_eye)), 2.0));
#endif
  if (marked) seen = mix(seen, ink, 0.5 * landing_mark(facing));
  float fog = smoothstep(0.0, 1.0, pow(length(place) / far, 0.8));
  seen = mix(seen, mix(mix(sky, horizon, 0.5), horizon, fog), fog);
#ifdef SOLIDS
  result = vec4(seen, 1.0) * color.a;
#else
  result = vec4(seen, 1.0);
#endif
}
#endif
#endif
