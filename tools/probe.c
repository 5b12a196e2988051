/* Prints the game state of Debian 12's dsda-doom (0.25.6, x86-64) after every tic, as
 * `tictape trace` does. tools/compare loads it with LD_PRELOAD. It only reads.
 *
 * That program exports its globals and polls SDL once a tic during -fastdemo, so the poll is
 * the hook. PROBE_OUT names the output file. With PROBE_TIC set, the output is the whole state
 * after that tic; without it, the trace. */
#define _GNU_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

extern int gametic, gamestate, gamemode, gameepisode, gamemap, numsectors, playeringame[];
extern char thinkerclasscap[], players[], rng[], *sectors, *states;
extern void P_MobjThinker(void);

#define AT(type, base, offset) (*(type *)((char *)(base) + (offset)))
#define I32(base, offset) AT(int32_t, base, offset)
#define I16(base, offset) AT(int16_t, base, offset)
#define PTR(base, offset) AT(char *, base, offset)
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

enum { STATE_SIZE = 128, SECTOR_SIZE = 328, PLAYER_SIZE = 792, ALL_THINKERS = 4 * 48 };
enum { MAPXX_GAME = 2, TRACED_FLAGS = 0x0fffffbf };

static FILE *out;
static int wanted_tic;

static int state_number(char *state) { return state ? (state - states) / STATE_SIZE : 0; }

/* Prints one record if the whole state is wanted, and folds it into a checksum. */
static uint32_t record(uint32_t crc, const char *kind, int index, const int32_t *fields, int n) {
    if (wanted_tic) {
        fprintf(out, "%s\t%d", kind, index);
        for (int i = 0; i < n; i++) fprintf(out, "\t%d", fields[i]);
        fputc('\n', out);
    }
    return crc32(crc, (const Bytef *)fields, n * sizeof *fields);
}

static uint32_t player_records(void) {
    uint32_t crc = 0;
    for (int i = 0; i < 4; i++) {
        if (!playeringame[i]) continue;
        char *p = players + i * PLAYER_SIZE;
        int32_t fields[] = {I32(p, 40),  I32(p, 44),  I32(p, 60),  I32(p, 192), I32(p, 196),
                            I32(p, 236), I32(p, 240), I32(p, 244), I32(p, 248), I32(p, 304),
                            I32(p, 308), state_number(PTR(p, 352)), I32(p, 360)};
        crc = record(crc, "player", i, fields, COUNT(fields));
    }
    return crc;
}

static uint32_t actor_records(int *count) {
    uint32_t crc = 0;
    char *head = thinkerclasscap + ALL_THINKERS;
    for (char *a = PTR(head, 8); a != head; a = PTR(a, 8)) {
        if (AT(void *, a, 16) != (void *)P_MobjThinker) continue;
        int32_t fields[] = {I32(a, 156), state_number(PTR(a, 176)), I32(a, 168),
                            I32(a, 48),  I32(a, 52),  I32(a, 56),  I32(a, 80),
                            I32(a, 140), I32(a, 144), I32(a, 148), I32(a, 120), I32(a, 124),
                            I32(a, 196), I32(a, 184) & TRACED_FLAGS,
                            I16(a, 200), I16(a, 202), I16(a, 216), I16(a, 218)};
        crc = record(crc, "actor", (*count)++, fields, COUNT(fields));
    }
    return crc;
}

static uint32_t sector_records(void) {
    uint32_t crc = 0;
    for (int i = 0; i < numsectors; i++) {
        char *s = sectors + i * SECTOR_SIZE;
        int32_t fields[] = {I32(s, 8), I32(s, 12), I16(s, 272)};
        crc = record(crc, "sector", i, fields, COUNT(fields));
    }
    return crc;
}

static void trace_line(void) {
    if (gamemode == MAPXX_GAME) fprintf(out, "%d\tMAP%02d", gametic, gamemap);
    else fprintf(out, "%d\tE%dM%d", gametic, gameepisode, gamemap);
    fprintf(out, "\t%s\t%d", gamestate == 0 ? "level" : "between", I32(rng, 260));
    if (gamestate == 0) {
        int first = 0, actors = 0;
        while (!playeringame[first]) first++;
        char *body = PTR(players, first * PLAYER_SIZE);
        uint32_t actor_crc = actor_records(&actors);
        fprintf(out, "\t%d\t%d\t%d\t%d\t%d\t%08x\t%08x\t%08x", I32(body, 48), I32(body, 52),
                I32(body, 56), I32(body, 80), actors, player_records(), actor_crc, sector_records());
    }
    fputc('\n', out);
}

int SDL_PollEvent(void *event) {
    static int seen;
    (void)event;
    if (!out) {
        out = fopen(getenv("PROBE_OUT"), "w");
        wanted_tic = getenv("PROBE_TIC") ? atoi(getenv("PROBE_TIC")) : 0;
        if (!out) _exit(3);
    }
    if (gametic == seen || gamestate > 2) return 0;
    seen = gametic;
    if (!wanted_tic) trace_line();
    if (wanted_tic == gametic) {
        int actors = 0;
        if (gamestate == 0) player_records(), actor_records(&actors), sector_records();
        fclose(out);
        _exit(0);
    }
    return 0;
}
