// Everything flat. draw/frame.h says what the attributes mean for images, boxes and soil.

PASSED vec2 uv;
PASSED vec4 color;
PASSED vec4 tint;
flat PASSED vec4 box;
flat PASSED float softness;

#ifdef VERTEX
layout(location = 0) in vec4 in_place;
layout(location = 1) in vec2 in_uv;
layout(location = 2) in vec4 in_box;
layout(location = 3) in vec4 in_color;
layout(location = 4) in vec4 in_tint;
uniform vec2 window;

void main() {
  gl_Position = vec4((in_place.xy / window * 2.0 - 1.0) * vec2(1.0, -1.0), in_place.z, 1.0);
  softness = in_place.w;
  uv = in_uv;
  box = in_box;
  color = vec4(in_color.abg * in_color.r, in_color.r);
  tint = vec4(in_tint.abg * in_tint.r, in_tint.r);
}

#else
out vec4 result;

vec4 paint_box() {
  vec2 beyond = abs(uv) - box.xy + box.z;
  float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
  float cover = clamp(0.5 - outside / (1.0 + softness), 0.0, 1.0);
  if (softness > 0.0) cover = smoothstep(0.0, 1.0, cover);
  return mix(tint, color, clamp(0.5 - outside - box.w, 0.0, 1.0)) * cover;
}

#if defined(IMAGES)
uniform sampler2D image;

vec4 paint_image(vec2 footprint) {
  // Enlarged texels stay square, and blend only over the one pixel where they meet, so that they do not shimmer.
  vec2 seam = floor(uv + 0.5);
  vec2 texel = seam + clamp((uv - seam) / clamp(footprint, 1e-4, 1.0), -0.5, 0.5);
  texel = mix(texel, uv, step(0.999, footprint));
  float level = max(log2(max(footprint.x, footprint.y)) - 0.4, 0.0);
  vec2 inset = min(vec2(0.5 * exp2(ceil(level))), (box.zw - box.xy) / 2.0);
  vec4 seen = textureLod(image, clamp(texel, box.xy + inset, box.zw - inset) / vec2(textureSize(image, 0)), level);
  return vec4(seen.rgb * (1.0 - tint.a) + tint.rgb * seen.a, seen.a) * color;
}

void main() {
  vec2 across = dFdx(uv), down = dFdy(uv);
  vec2 footprint = sqrt(across * across + down * down);
  result = softness < 0.0 ? paint_image(footprint) : paint_box();
}

#elif defined(SOIL)
// The pattern repeats every 64 units, so that the numbers can stay small far from the origin.
vec3 chance(vec2 cell) {
  vec3 bits = fract(mod(cell, 64.0).xyx * vec3(0.1731, 0.2357, 0.3119) + 0.37);
  bits += dot(bits, bits.yzx + 21.7);
  return fract((bits.xxy + bits.yzz) * bits.zyx);
}

float ripple(float x) {
  float phase = fract(x);
  return smoothstep(0.0, 1.0, abs(phase * 2.0 - 1.0)) - 0.5;
}

void main() {
  float pixel = fwidth(uv.x);
  vec2 inside = fract(uv);
  float depth = mix(mix(box.x, box.y, inside.x), mix(box.z, box.w, inside.x), inside.y);
  depth += 0.13 * ripple(uv.x * 0.75 + uv.y * 0.125) + 0.1 * ripple(uv.y * 0.625 + uv.x * 0.3125);
  float shade = 0.26 * smoothstep(-pixel, pixel, depth - 0.78) + 0.24 * smoothstep(-pixel, pixel, depth - 1.7);

  vec3 luck = chance(floor(uv));
  vec2 pebble = inside - 0.28 - 0.44 * luck.xy;
  pebble.x = max(abs(pebble.x) - 0.1 * luck.y, 0.0);
  float stone = smoothstep(pixel, -pixel, length(pebble) - 0.05 - 0.06 * luck.x);
  shade += stone * (luck.z < 0.3 ? 0.12 : luck.z < 0.5 ? -0.14 : 0.0);
  // Faint joints, to count tiles by.
  vec2 joint = smoothstep(0.5 - 0.012 - pixel, 0.5 - 0.012, abs(inside - 0.5));
  result = vec4(mix(color.rgb, tint.rgb, shade + 0.045 * max(joint.x, joint.y)), 1.0);
}

#else
void main() { result = paint_box(); }
#endif
#endif
