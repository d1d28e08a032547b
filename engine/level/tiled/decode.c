// The ways in which Tiled stores a layer's cells.
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "level/tiled/reader.h"

enum { BROKEN = -1, TOO_LONG = -2 };

// These give the number of bytes written, or one of the above.
static int64_t inflate_into(void *into, size_t room, guchar *packed, size_t size) {
  enum { ZLIB_OR_GZIP = 32 };
  z_stream stream = {.next_in = packed, .avail_in = (uInt)size, .next_out = into, .avail_out = (uInt)room};
  if (inflateInit2(&stream, MAX_WBITS + ZLIB_OR_GZIP) != Z_OK) return BROKEN;
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status == Z_STREAM_END) return (int64_t)stream.total_out;
  return status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0 ? TOO_LONG : BROKEN;
}

static int64_t unzstd_into(void *into, size_t room, const guchar *packed, size_t size) {
  const size_t written = ZSTD_decompress(into, room, packed, size);
  if (!ZSTD_isError(written)) return (int64_t)written;
  return ZSTD_getErrorCode(written) == ZSTD_error_dstSize_tooSmall ? TOO_LONG : BROKEN;
}

// Gives the number of cells, or one of the above.
static int64_t decode_base64(level_draft *draft, const json_t *layer, text_span text, uint32_t *cells, size_t count) {
  guchar *packed = g_malloc(text.size / 4 * 3 + 3);
  const size_t size = g_base64_decode_step(text.start, text.size, packed, &(gint){}, &(guint){}),
               room = count * sizeof *cells;
  const char *compression = field_text(layer, "compression");
  int64_t written = (int64_t)size;
  if (!*compression)
    memcpy(cells, packed, MIN(size, room));
  else if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
    written = inflate_into(cells, room, packed, size);
  else if (strcmp(compression, "zstd") == 0)
    written = unzstd_into(cells, room, packed, size);
  else
    draft_fail(draft, tiled_line(layer), "the compression '%s' is not zlib, gzip or zstd", compression);
  g_free(packed);
  if (written != (int64_t)room) return written < 0 ? written : written % 4 ? BROKEN : written / 4;
  for (size_t i = 0; i < count; i++) cells[i] = GUINT32_FROM_LE(cells[i]);
  return (int64_t)count;
}

bool tiled_decode(tiled_reader *reader, const json_t *layer, const json_t *chunk, uint32_t *cells, size_t count) {
  level_draft *draft = reader->draft;
  const char *name = field_text(layer, "name"), *encoding = field_text(layer, "encoding");
  const int line = tiled_line(chunk);
  const json_t *data = json_object_get(chunk, "data");
  const text_span text = json_is_string(data) ? (text_span){json_string_value(data), json_string_length(data)}
                                              : field_bulk(chunk, "data", reader->text);
  const bool is_base64 = json_is_string(data) && strcmp(encoding, "base64") == 0;
  if (json_is_string(data) && !is_base64 && *encoding && strcmp(encoding, "csv") != 0)
    return draft_fail(draft, line, "the encoding '%s' of the layer '%s' is not csv or base64", encoding, name);

  text_span bad = {};
  const int64_t found =
      is_base64 ? decode_base64(draft, layer, text, cells, count) : bulk_numbers(text, cells, count, &bad);
  if (found == (int64_t)count) return !draft->failed;
  if (bad.size)
    return draft_fail(draft, line, "'%.*s' in the layer '%s' is not the number of a tile", (int)bad.size, bad.start,
                      name);
  if (found == BROKEN) return draft_fail(draft, line, "the cells of the layer '%s' are damaged or cut short", name);
  if (found == TOO_LONG)
    return draft_fail(draft, line, "the layer '%s' has more than the %zu cells of its size", name, count);
  return draft_fail(draft, line, "the layer '%s' has %lld cells, where its size needs %zu", name, (long long)found,
                    count);
}
