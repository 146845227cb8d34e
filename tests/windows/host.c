/* host PLUGIN.dll FOLDER does with a plug-in what CheckerBoard does, and says what went wrong. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define CHECK(claim) \
    if (!(claim)) fprintf(stderr, "%s fails: %s\n", #claim, status), exit(1)

typedef int Board[8][8];
enum { WHITE = 1, BLACK = 2, MAN = 4 };
enum { RESET = 1, EXACT_TIME = 2 };

static int(WINAPI *getmove)(Board, int, double, char *, volatile int *, int, int, void *);
static int(WINAPI *enginecommand)(const char *, char *);
static volatile int play_now;
static char status[1024];

static HMODULE load(const char *path) {
    HMODULE library = LoadLibraryA(path);
    CHECK(library);
    getmove = (void *)GetProcAddress(library, "getmove");
    enginecommand = (void *)GetProcAddress(library, "enginecommand");
    CHECK(getmove && enginecommand && enginecommand("name", status));
    return library;
}

static void set_up(Board board) {
    for (int x = 0; x < 8; x++)
        for (int y = 0; y < 8; y++)
            board[x][y] = (x + y) % 2 ? 0 : y < 3 ? BLACK | MAN : y > 4 ? WHITE | MAN : 0;
}

/* CheckerBoard searches on a thread that then ends, and whose stack is 1 MiB. */
static DWORD WINAPI play(void *unused) {
    Board board, before;
    set_up(board);
    for (int ply = 0; ply < 12; ply++) {
        memcpy(before, board, sizeof board);
        int color = ply % 2 ? WHITE : BLACK, info = EXACT_TIME | (ply ? 0 : RESET);
        getmove(board, color, 0.01, status, &play_now, info, 0, NULL);
        CHECK(memcmp(before, board, sizeof board) != 0);
    }
    return 0;
}

static DWORD WINAPI urge(void *unused) {
    Sleep(500);
    play_now = 1;
    return 0;
}

int main(int count, char **arguments) {
    CHECK(count == 3);
    HMODULE library = load(arguments[1]);
    char command[1024];
    snprintf(command, sizeof command, "set dbpath %s", arguments[2]);
    CHECK(enginecommand(command, status));
    CHECK(enginecommand("set book 0", status) && enginecommand("set searchthreads 2", status));

    for (int round = 0; round < 2; round++) {
        HANDLE player =
            CreateThread(NULL, 1 << 20, play, NULL, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        CHECK(WaitForSingleObject(player, INFINITE) == WAIT_OBJECT_0);
        CHECK(FreeLibrary(library));
        /* The search's threads are still there, so their code must be. */
        CHECK(GetModuleHandleA(arguments[1]) == library);
        library = load(arguments[1]);
    }
    CHECK(enginecommand("get dbpath", status) && strcmp(status, arguments[2]) == 0);

    Board board;
    set_up(board);
    CreateThread(NULL, 0, urge, NULL, 0, NULL);
    getmove(board, BLACK, 8600000, status, &play_now, RESET, 0, NULL);
    CHECK(play_now && FreeLibrary(library));
    return 0;
}
