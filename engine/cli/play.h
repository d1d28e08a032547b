// What both programs say of `play`: pronk-window, which has it, and pronk, which hands it over.
#pragma once

#define PLAY_OPERANDS "[LEVEL]"
#define PLAY_SUMMARY "Play a level in a window, and reload its mods and the level as they are saved"
