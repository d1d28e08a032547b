#include "app/draw/font.h"

#include <SDL_ttf.h>

#include "support/error.h"

// A page is a texture of consecutive characters at one size, made when the first of them is wanted.
enum { PAGE_COLUMNS = 16, PAGE_CHARACTERS = 256, MAX_PAGES = 48, MAX_SIZE = 127, MARGIN = 2 };

// The panels' own symbols take the places of control characters on the first page, so that their text is one draw call.
static const gunichar SYMBOLS[] = {0x2190, 0x2191, 0x2192, 0x2193, 0x2196, 0x2197, 0x2198, 0x2199, // Arrows.
                                   0x2026, 0x2212, 0x25B8, 0x25BE}; // Ellipsis, minus and two triangles.

static gunichar slot_of(gunichar character) {
  for (gunichar i = 0; character >= PAGE_CHARACTERS && i < G_N_ELEMENTS(SYMBOLS); i++)
    if (SYMBOLS[i] == character) return i;
  return character;
}

struct font {
  TTF_Font *file;
  GHashTable *pages;
  guint last_key;
  texture *last_page;
};

font *font_open(pronk_error *error) {
  TTF_Font *file = TTF_Init() == 0 ? TTF_OpenFont(PRONK_FONT, 14) : nullptr;
  if (!file) {
    error_set(error, "%s: the font cannot be read: %s", PRONK_FONT, TTF_GetError());
    return nullptr;
  }
  TTF_SetFontHinting(file, TTF_HINTING_LIGHT);
  font *face = g_new0(font, 1);
  face->file = file;
  face->pages = g_hash_table_new_full(nullptr, nullptr, nullptr, resource_release);
  return face;
}

void font_close(font *face) {
  if (!face) return;
  g_hash_table_unref(face->pages);
  TTF_CloseFont(face->file);
  TTF_Quit();
  g_free(face);
}

int font_advance(int size) { return (size * 6 + 5) / 10; }
int font_line_height(int size) { return (size * 6 + 4) / 5; }

static SDL_Rect cell(gunichar character, int size) {
  const int width = font_advance(size) + 2 * MARGIN, height = font_line_height(size) + MARGIN;
  const int index = (int)(character % PAGE_CHARACTERS);
  return (SDL_Rect){index % PAGE_COLUMNS * width, index / PAGE_COLUMNS * height, width, height};
}

static texture *make_page(const font *face, gunichar first, int size) {
  const SDL_Rect last = cell(PAGE_CHARACTERS - 1, size);
  SDL_Surface *page = SDL_CreateRGBSurfaceWithFormat(0, last.x + last.w, last.y + last.h, 32, SDL_PIXELFORMAT_ARGB8888);
  if (!page) return nullptr;
  TTF_SetFontSize(face->file, size);
  for (gunichar slot = first; slot < first + PAGE_CHARACTERS; slot++) {
    const gunichar character = slot < G_N_ELEMENTS(SYMBOLS) ? SYMBOLS[slot] : slot;
    if (character <= ' ') continue;
    SDL_Surface *glyph = TTF_RenderGlyph32_Blended(face->file, character, (SDL_Color){255, 255, 255, 255});
    if (!glyph) continue;
    SDL_Rect place = cell(slot, size);
    SDL_SetClipRect(page, &place);
    place.x += MARGIN;
    SDL_SetSurfaceBlendMode(glyph, SDL_BLENDMODE_NONE);
    SDL_BlitSurface(glyph, nullptr, page, &place);
    SDL_FreeSurface(glyph);
  }
  return texture_from_surface(page);
}

static texture *find_page(font *face, gunichar character, int size) {
  const guint key = character / PAGE_CHARACTERS * (MAX_SIZE + 1) + (guint)size;
  if (key == face->last_key) return face->last_page;
  texture *page = g_hash_table_lookup(face->pages, GUINT_TO_POINTER(key));
  if (!page) {
    // Text that wants more pages than this at once would have them all made again for every frame.
    if (g_hash_table_size(face->pages) >= MAX_PAGES && character >= PAGE_CHARACTERS) return nullptr;
    page = make_page(face, character - character % PAGE_CHARACTERS, size);
    g_hash_table_insert(face->pages, GUINT_TO_POINTER(key), page);
  }
  face->last_key = key;
  return face->last_page = page;
}

void font_draw(font *face, frame *picture, gunichar character, int size, view_point at, uint32_t color) {
  if (character <= ' ') return;
  size = CLAMP(size, 1, MAX_SIZE);
  character = slot_of(character);
  texture *page = find_page(face, character, size);
  if (!page) page = find_page(face, character = '?', size);
  if (!page) return;
  const SDL_Rect from = cell(character, size);
  at.x += (float)from.w / 2 - MARGIN;
  at.y += (float)from.h / 2;
  shape_upright_image(
      picture, at, (float)from.w, (float)from.h,
      &(image_part){page, (float)from.x, (float)from.y, (float)(from.x + from.w), (float)(from.y + from.h), color, 0});
}
