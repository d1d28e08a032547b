// The colours of the look, as 0xRRGGBBAA: warm ground under a cool, hazy sky, all outlined in one ink.
#pragma once

#include <stdint.h>

#define COLOR_WHITE 0xFFFFFFFFU
#define COLOR_INK 0x33203AFFU

#define COLOR_ZENITH 0x5AA7D9FFU
#define COLOR_SKY 0xA8DCE6FFU
#define COLOR_HORIZON 0xFDEBCBFFU
#define COLOR_SUN 0xFFF9E3FFU
#define COLOR_FAR_HILLS 0xCBC6DAFFU
#define COLOR_MIDDLE_HILLS 0xA5C0CDFFU
#define COLOR_NEAR_HILLS 0x7FB0B2FFU

#define COLOR_SOIL 0xC98353FFU
#define COLOR_GRASS 0x9BD35AFFU
#define COLOR_WOOD 0xE6B06AFFU
#define COLOR_PLAIN 0xB9A8D6FFU ///< Of what has no look of its own.

#define COLOR_PANEL 0x241A2EF2U
#define COLOR_RAISED 0x4A3B5CFFU ///< Of keys, tracks and buttons on a panel.
#define COLOR_TEXT 0xFFF6E3FFU
#define COLOR_DIM 0xBDB0CCFFU
#define COLOR_GOOD 0x9BE37AFFU
#define COLOR_WARNING 0xFFD75EFFU
#define COLOR_BAD 0xFF7A8AFFU
#define COLOR_ACCENT 0x6FE3DAFFU

/// `amount` of the way from one colour to another.
static inline uint32_t color_mix(uint32_t from, uint32_t to, double amount) {
  uint32_t mixed = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const double a = (from >> shift) & 0xFF, b = (to >> shift) & 0xFF;
    mixed |= (uint32_t)(a + (b - a) * amount) << shift;
  }
  return mixed;
}

/// Multiplies the alpha by `opacity`, which is taken to be from 0 to 1.
static inline uint32_t color_fade(uint32_t color, double opacity) {
  const double kept = opacity > 0 ? (opacity < 1 ? opacity : 1) : 0;
  return (color & 0xFFFFFF00U) | (uint32_t)((color & 0xFF) * kept);
}
