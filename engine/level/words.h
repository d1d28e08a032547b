// The names that people give things in editors, seen as words: `mainPlayer`, `main_player` and `Main Player 2` all
// have "main" and "player". Letter case never matters.
//
// A `list` is lower-case words with spaces between. Each matches the start of a word, so "ground" is found in
// `Grounds` but not in `background`. One that ends with `$` must be the whole word.
#pragma once

bool words_have(const char *name, const char *list);

/// Whether the first word is in the list.
bool words_start_with(const char *name, const char *list);

/// Whether the name is one word, which is in the list.
bool words_are(const char *name, const char *list);

/// `oneway`, or `one` and then `way`.
bool words_say_one_way(const char *name);

/// Whether the name is `stem` with a suffix that does not start with a letter, such as `.001`, or with none.
bool name_has_stem(const char *name, const char *stem);
