// The "explain" report of docs/reports.md, in words.
#pragma once

/// Takes what pronk_world_explain() gave. Free the result with g_free().
char *explanation_text(const char *json);
