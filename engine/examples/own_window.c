// A game with its own window, tiles and drawing, which takes only its movement from Pronk.
// Arrows run, Space jumps and Shift dashes. `own_window N` ends after N ticks and says where the player is.
#include <SDL.h>
#include <pronk.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 24, HEIGHT = 12, TILE = 32 };

static uint8_t tiles[HEIGHT][WIDTH];

static void build_room() {
  for (int x = 0; x < WIDTH; x++) tiles[0][x] = PRONK_TILE_SOLID;
  for (int y = 0; y < HEIGHT; y++) tiles[y][0] = tiles[y][WIDTH - 1] = PRONK_TILE_SOLID;
  for (int x = 8; x < 12; x++) tiles[3][x] = tiles[6][x + 7] = PRONK_TILE_SOLID;
}

static pronk_world *make_world(pronk_error *error) {
  pronk_world_def def = pronk_default_world_def();
  def.level = pronk_level_from_tiles(&tiles[0][0], WIDTH, HEIGHT, (pronk_vec3){3.5, 4, 0}, error);
  if (!def.level) return nullptr;
  pronk_world *world = pronk_world_create(&def, error);
  pronk_level_release(def.level);
  return world;
}

// Returns false when the window is closed.
static bool read_input(const pronk_world *world, pronk_input *input) {
  const int jump = pronk_world_action(world, "jump"), dash = pronk_world_action(world, "dash");
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_QUIT) return false;
    if (event.type != SDL_KEYDOWN || event.key.repeat) continue;
    // A tap counts even if the key is up again by now.
    if (event.key.keysym.scancode == SDL_SCANCODE_SPACE) pronk_actions_add(&input->tapped, jump);
    if (event.key.keysym.scancode == SDL_SCANCODE_LSHIFT) pronk_actions_add(&input->tapped, dash);
  }
  const Uint8 *keys = SDL_GetKeyboardState(nullptr);
  input->move_x = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
  if (keys[SDL_SCANCODE_SPACE]) pronk_actions_add(&input->held, jump);
  return true;
}

static void fill(SDL_Renderer *screen, double left, double bottom, double width, double height) {
  SDL_RenderFillRectF(screen,
                      &(SDL_FRect){left * TILE, (HEIGHT - bottom - height) * TILE, width * TILE, height * TILE});
}

static void draw(SDL_Renderer *screen, const pronk_actor *player) {
  SDL_SetRenderDrawColor(screen, 24, 28, 44, 255);
  SDL_RenderClear(screen);
  SDL_SetRenderDrawColor(screen, 90, 110, 140, 255);
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      if (tiles[y][x]) fill(screen, x, y, 1, 1);
  SDL_SetRenderDrawColor(screen, 250, 180, 70, 255);
  fill(screen, player->position.x - player->size.x / 2, player->position.y, player->size.x, player->size.y);
  SDL_RenderPresent(screen);
}

static void play(pronk_world *world, SDL_Renderer *screen, int64_t last_tick) {
  pronk_actor player = {.state = ""};
  const int64_t start = (int64_t)SDL_GetTicks64();
  while (pronk_world_tick(world) < last_tick) {
    pronk_input input = {};
    if (!read_input(world, &input) || !pronk_world_step(world, &input)) return;
    pronk_world_actor(world, pronk_world_player(world, 0), &player);
    draw(screen, &player);
    const int64_t early = start + pronk_world_tick(world) * 1000 / PRONK_TICKS_PER_SECOND - (int64_t)SDL_GetTicks64();
    if (early > 0) SDL_Delay((Uint32)early);
  }
  printf("%s at %.1f, %.1f\n", player.state, player.position.x, player.position.y);
}

int main(int argc, char **argv) {
  build_room();
  pronk_error error;
  pronk_world *world = make_world(&error);
  SDL_Window *window;
  SDL_Renderer *screen;
  if (!world || SDL_CreateWindowAndRenderer(WIDTH * TILE, HEIGHT * TILE, 0, &window, &screen) != 0) {
    fprintf(stderr, "%s\n", world ? SDL_GetError() : error.message);
    return EXIT_FAILURE;
  }
  play(world, screen, argc > 1 ? strtoll(argv[1], nullptr, 10) : INT64_MAX);
  SDL_DestroyRenderer(screen);
  SDL_DestroyWindow(window);
  SDL_Quit();
  pronk_world_destroy(world);
  return EXIT_SUCCESS;
}
