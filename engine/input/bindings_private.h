#pragma once

#include "input/bindings.h"

struct bindings {
  source_words words;
  GArray *rows;  ///< Of binding.
  GTree *chosen; ///< The player's own source_list by name, in any letter case.
};

GTree *bindings_new_choices();

/// Works out each row's sources again.
void bindings_apply_choices(bindings *table);
