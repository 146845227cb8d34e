/* A CheckerBoard plug-in that fails as "set fault NAME" tells it to. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char fault[32];
static int searches;

int enginecommand(const char *command, char *reply) {
    (void)reply;
    return sscanf(command, "set fault %31s", fault) == 1;
}

int getmove(int board[8][8], int color, double seconds, char *status, int *play_now, int info,
            int more_info, void *move) {
    /* The host's answers must get through this. */
    printf("half a line");
    fflush(stdout);
    /* The first search is the host's warm-up. */
    if (searches++ == 0) return 3;
    if (strcmp(fault, "crash") == 0) abort();
    while (strcmp(fault, "hang") == 0) sleep(1);
    while (strcmp(fault, "flood") == 0) puts("still thinking");
    if (strcmp(fault, "scribble") == 0) board[0][0] = 99;
    /* It claims a win, with no move. */
    return 1;
}
