// needs: confinement
#include <cstdlib>
#include <cstring>
#include <pthread.h>
#include <unistd.h>

void* volatile kept;

void* hog(void*) {
    usleep(50000);
    for (int i = 0; i < 100; i++) memset(kept = malloc(1 << 20), 1, 1 << 20);
    for (;;) pause();
}

int main(int argc, char**) {
    pthread_t thread;
    pthread_create(&thread, 0, hog, 0);
    pthread_exit(0);
}
