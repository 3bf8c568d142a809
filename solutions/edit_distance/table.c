#include <stdio.h>
#include <string.h>

char a[1005], b[1005];
int dp[1005][1005];

int min(int x, int y) { return x < y ? x : y; }

int main(void) {
    if (scanf("%1000s %1000s", a, b) != 2) return 1;
    int n = strlen(a), m = strlen(b);
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++) {
            if (i == 0 || j == 0)
                dp[i][j] = i + j;
            else
                dp[i][j] = min(min(dp[i - 1][j], dp[i][j - 1]) + 1,
                               dp[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
        }
    printf("%d\n", dp[n][m]);
    return 0;
}
