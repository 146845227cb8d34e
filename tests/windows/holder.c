/* holder FILE keeps a file open until its input ends, as a virus scanner or a viewer may. */
#include <stdio.h>

int main(int count, char **arguments) {
    if (count != 2 || !fopen(arguments[1], "rb")) return 1;
    puts("held");
    fflush(stdout);
    while (getchar() != EOF) {}
    return 0;
}
