/* A small CheckerBoard host for Windows or Wine: windows_host PLUGIN.dll
 * The plug-in plays a game against itself, and is then stopped in an endless search. */
#include <stdio.h>
#include <string.h>
#include <windows.h>

typedef int Board[8][8];
typedef int(WINAPI *GetMove)(Board, int, double, char *, volatile int *, int, int, void *);
typedef int(WINAPI *EngineCommand)(const char *, char *);

static volatile int play_now;
static char status[1024];

static void set_up(Board board) {
    for (int x = 0; x < 8; x++)
        for (int y = 0; y < 8; y++) board[x][y] = (x + y) % 2 ? 0 : y < 3 ? 6 : y > 4 ? 5 : 0;
}

static DWORD WINAPI urge(void *unused) {
    while (!strstr(status, "depth")) Sleep(10);
    play_now = 1;
    return 0;
}

int main(int count, char **arguments) {
    HMODULE library = count == 2 ? LoadLibraryA(arguments[1]) : NULL;
    if (!library) return puts("cannot load the plug-in"), 1;
    GetMove getmove = (GetMove)GetProcAddress(library, "getmove");
    EngineCommand enginecommand = (EngineCommand)GetProcAddress(library, "enginecommand");
    if (!getmove || !enginecommand || !enginecommand("name", status)) return 1;
    puts(status);

    Board board, before;
    set_up(board);
    for (int ply = 0; ply < 200; ply++) {
        memcpy(before, board, sizeof board);
        int claim = getmove(board, 2 - ply % 2, 0.02, status, &play_now, 2, 0, NULL);
        puts(status);
        if (memcmp(before, board, sizeof board) != 0) continue;
        if (claim != 2) return 1;
        break;
    }

    set_up(board);
    status[0] = 0;
    CreateThread(NULL, 0, urge, NULL, 0, NULL);
    getmove(board, 2, 8600000, status, &play_now, 1, 0, NULL);
    puts(status);
    return !(play_now && FreeLibrary(library));
}
