#include "level/mesh/import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

#include "level/sources.h"

// assimp keeps its last error in one string for the whole process.
static GMutex assimp_lock;

// What assimp sees of the disk: the level under a plain name, and whatever that refers to.
typedef struct {
  const mesh_file *file;
  char *main_name;
  GHashTable *read; // From a path to its bytes, since assimp opens each file more than once.
  pronk_error missing;
  int material_count; // In an OBJ file's libraries.
} mesh_disk;

typedef struct {
  struct aiFile calls;
  text_span bytes;
  size_t at;
} open_file;

static size_t read_items(struct aiFile *calls, char *into, size_t size, size_t count) {
  open_file *file = (open_file *)calls;
  count = size ? MIN(count, (file->bytes.size - file->at) / size) : 0;
  if (count) memcpy(into, file->bytes.start + file->at, size * count);
  file->at += size * count;
  return count;
}

static size_t tell(struct aiFile *calls) { return ((open_file *)calls)->at; }
static size_t measure(struct aiFile *calls) { return ((open_file *)calls)->bytes.size; }

static enum aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
  open_file *file = (open_file *)calls;
  const size_t at = offset + (origin == aiOrigin_CUR ? file->at : origin == aiOrigin_END ? file->bytes.size : 0);
  if (at > file->bytes.size) return aiReturn_FAILURE;
  file->at = at;
  return aiReturn_SUCCESS;
}

char *mesh_reference(const mesh_file *file, const char *reference) {
  char *decoded = file->is_gltf ? g_uri_unescape_string(reference, nullptr) : nullptr;
  return decoded ? decoded : g_strdup(reference);
}

// assimp takes any line that starts with "ne" for a `newmtl`, and ends a line at any control character.
static bool allows_materials(mesh_disk *disk, text_span library) {
  bool starts_line = true;
  for (const char *at = library.start; at + 1 < library.start + library.size; at++) {
    disk->material_count += starts_line && g_ascii_tolower(*at) == 'n' && at[1] == 'e';
    starts_line = *at == ' ' || *at == '\t' ? starts_line : g_ascii_iscntrl(*at);
  }
  return draft_allows(disk->file->draft, disk->material_count, LEVEL_MAX_MESH_MATERIALS, "materials");
}

static GBytes *referred_bytes(mesh_disk *disk, const char *name) {
  g_autofree char *reference = mesh_reference(disk->file, g_str_has_prefix(name, "./") ? name + 2 : name);
  g_autofree char *path = source_path(disk->file->draft->name, reference);
  GBytes *bytes = g_hash_table_lookup(disk->read, path);
  if (bytes || disk->file->draft->failed) return bytes;
  bytes = source_try(disk->file->draft, path, *disk->missing.message ? nullptr : &disk->missing);
  if (bytes && !disk->file->is_gltf && !allows_materials(disk, source_text(bytes)))
    g_clear_pointer(&bytes, g_bytes_unref);
  if (bytes) g_hash_table_insert(disk->read, g_steal_pointer(&path), bytes);
  return bytes;
}

static struct aiFile *open_named(struct aiFileIO *calls, const char *name, const char *) {
  mesh_disk *disk = (mesh_disk *)calls->UserData;
  const bool is_main = g_str_has_suffix(name, disk->main_name);
  GBytes *bytes = is_main || strstr(name, "*level") ? nullptr : referred_bytes(disk, name);
  if (!is_main && !bytes) return nullptr;
  open_file *file = g_new(open_file, 1);
  *file = (open_file){.calls = {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek},
                      .bytes = is_main ? disk->file->bytes : source_text(bytes)};
  return &file->calls;
}

static void close_file(struct aiFileIO *, struct aiFile *file) { g_free(file); }

static const struct aiScene *decode(mesh_disk *disk) {
  level_draft *draft = disk->file->draft;
  struct aiFileIO calls = {open_named, close_file, (aiUserData)disk};
  g_mutex_lock(&assimp_lock);
  const struct aiScene *scene = aiImportFileEx(disk->main_name, aiProcess_Triangulate, &calls);
  g_autofree char *cause = scene ? nullptr : g_strdup(aiGetErrorString());
  g_mutex_unlock(&assimp_lock);

  const bool lacks_file = *disk->missing.message;
  if (!scene && lacks_file && disk->file->is_gltf)
    draft_fail(draft, 0, "its buffer %s", disk->missing.message);
  else if (!scene)
    draft_fail(draft, 0, "the mesh is broken: %s", cause);
  else if (lacks_file)
    draft_warn(draft, draft->name, 0, "its materials %s", disk->missing.message);
  return scene;
}

void mesh_import(const mesh_file *file) {
  if (file->draft->failed) return;
  g_autofree char *main_name = g_strconcat("*level", file->extension, nullptr);
  g_autoptr(GHashTable) read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  mesh_disk disk = {.file = file, .main_name = main_name, .read = read};
  const struct aiScene *scene = decode(&disk);
  if (!scene) return;
  mesh_add_nodes(file, scene);
  aiReleaseImport(scene);
}
